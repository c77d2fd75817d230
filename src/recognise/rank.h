/* How well a reading's walls and ends hang together. */
#ifndef CLEW_RECOGNISE_RANK_H
#define CLEW_RECOGNISE_RANK_H

#include "recognise/reading.h"

/* Sets the rank that the walls alone earn. */
void rank_walls(struct reading *reading);

/* Raises it as the ends deserve. `is_weak` as for a clue; `by_doors` if nothing else gave them. */
bool rank_ends(struct reading *reading, bool is_weak, bool by_doors, struct error *error);

#endif
