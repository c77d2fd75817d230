/* Which way an arrow points. */
#ifndef CLEW_RECOGNISE_ARROWS_H
#define CLEW_RECOGNISE_ARROWS_H

#include "grid/grid.h"

/* 1 if the pixels within `box` are an arrow or a triangle that points the way of `heading`, -1 if
 * it points against it, and 0 for any other shape or direction. */
int arrow_sense(const struct grid *pixels, struct rectangle box, struct point heading);

#endif
