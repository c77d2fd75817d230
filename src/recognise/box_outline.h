/* Outer walls that are upright rectangles, which can be read from their four sides alone. */
#ifndef CLEW_RECOGNISE_BOX_OUTLINE_H
#define CLEW_RECOGNISE_BOX_OUTLINE_H

#include "recognise/doors.h"

/* Whether the bounding box of all the ink is a maze's outer wall, with two gaps at most. If so,
 * gives the box and the gaps. */
bool box_outline_read(const struct grid *floor, struct rectangle *box, struct doors *doors);

/* The places where a region alone reaches a side of its bounding box. That finds doors that end at
 * a frame, and the true ones of a maze that has lost one of its outer walls. */
struct doors box_outline_find_stubs(const struct grid *region);

#endif
