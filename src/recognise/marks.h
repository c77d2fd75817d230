/* What lies under a coloured mark. */
#ifndef CLEW_RECOGNISE_MARKS_H
#define CLEW_RECOGNISE_MARKS_H

#include "recognise/body.h"
#include "recognise/hues.h"

/* Whether a blob is a dot, a box, an arrow or a word, rather than a line that wanders. */
bool mark_is_compact(const struct blob *blob, const struct grid *picture);

/* Makes floor of the compact marks, so that they are not taken for walls. */
void marks_lift(const struct blobs *marks, struct grid *floor);

/* Makes floor of the compact marks and of any ring drawn round them, but for where a wall runs
 * under one that is wider than a passage. */
bool marks_open(const struct blobs *marks, const struct body *body, struct grid *floor, struct error *error);

#endif
