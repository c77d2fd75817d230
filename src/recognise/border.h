/* Outlines that are upright rectangles, which can be read from their four sides alone. */
#ifndef CLEW_RECOGNISE_BORDER_H
#define CLEW_RECOGNISE_BORDER_H

#include "recognise/outline.h"

/* Whether the box round all the ink is a maze's outer wall, with two gaps at most. If so, fills
 * all of the outline but its outside. */
bool border_read(struct outline *outline, const struct grid *floor);

/* Makes all beyond the outline's box its outside. */
bool border_add_outside(struct outline *outline, const struct grid *floor, struct error *error);

/* Replaces the outline's doors by the places where the floor alone reaches a side of `box`, the
 * box round it. That finds doors that end at a frame, and the true ones of a maze that has lost
 * one of its outer walls. */
void border_find_stubs(struct outline *outline, const struct grid *floor, struct rectangle box);

#endif
