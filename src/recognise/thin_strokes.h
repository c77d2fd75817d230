/* Ruled lines, pencil marks, seams and lettering that touch the walls but are much thinner. */
#ifndef CLEW_RECOGNISE_THIN_STROKES_H
#define CLEW_RECOGNISE_THIN_STROKES_H

#include "grid/grid.h"

/* Makes floor of the strokes that are less than half as wide as most of the ink within `box`, and
 * says whether there were any. */
bool thin_strokes_erase(struct grid *floor, struct rectangle box, bool *erased,
                        struct error *error);

#endif
