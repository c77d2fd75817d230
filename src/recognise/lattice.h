/* The coarser grid that a person sees in a picture. Each finder leaves `lattice` empty unless every
 * cell of it agrees with the pixels. The caller destroys it, also after a failure. */
#ifndef CLEW_RECOGNISE_LATTICE_H
#define CLEW_RECOGNISE_LATTICE_H

#include "grid/maze.h"

/* Square rooms with thinner walls between them, within `box`. */
bool lattice_of_rooms(struct maze *lattice, const struct maze *pixels, struct rectangle box,
                      struct error *error);

/* Equal blocks of more than a pixel. */
bool lattice_of_blocks(struct maze *lattice, const struct maze *pixels, struct error *error);

#endif
