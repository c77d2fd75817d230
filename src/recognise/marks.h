/* What lies under a coloured mark. */
#ifndef CLEW_RECOGNISE_MARKS_H
#define CLEW_RECOGNISE_MARKS_H

#include "recognise/reading.h"

/* Makes floor of the marks, so that they are not taken for walls. */
void marks_lift(const struct subject *subject, struct grid *floor, bool negative);

/* Makes floor of the marks and of any ring drawn round them, but for where a wall runs
 * under one that is wider than a passage. */
bool marks_open(const struct subject *subject, struct reading *reading, struct error *error);

#endif
