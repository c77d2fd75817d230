/* The start and the goal of a maze picture: from options, marks, doors or a room at the centre. */
#ifndef CLEW_RECOGNISE_ENDS_H
#define CLEW_RECOGNISE_ENDS_H

#include "recognise/reading.h"

/* Sets the ends, the rank and the notes of a reading that has its outline. */
bool ends_choose(struct reading *reading, const struct subject *subject, struct error *error);

/* Words the error for a reading whose ends there is no telling. Returns false. */
bool ends_refuse(const struct reading *reading, const struct subject *subject, struct error *error);

#endif
