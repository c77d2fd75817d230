/* The convex hull of a set of pixels. */
#ifndef CLEW_GRID_CONVEX_HULL_H
#define CLEW_GRID_CONVEX_HULL_H

#include "grid/grid.h"

/* Creates the set of all pixels within the hull. It has no members if `set` has none. */
bool convex_hull(struct grid *hull, const struct grid *set, struct error *error);

#endif
