/* Room for agents that have a size. */
#ifndef CLEW_GRID_CLEARANCE_H
#define CLEW_GRID_CLEARANCE_H

#include "grid/grid.h"

/* Sets `area` of `cleared` to what it is in `grid`, less every cell whose centre is `radius` or
 * less from the centre of a wall. The grid's edge is no wall, but walls count across one that
 * wraps. Takes time in proportion to the area with the radius around it. */
bool grid_keep_clear(struct grid *cleared, const struct grid *grid, double radius,
                     struct wraps wraps, struct rectangle area, struct error *error);

#endif
