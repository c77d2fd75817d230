/* Costs that make a route prefer the middle of a passage. */
#ifndef CLEW_APP_SOLVE_KEEP_AWAY_H
#define CLEW_APP_SOLVE_KEEP_AWAY_H

#include "grid/grid.h"

/* Sets `area` of `cleared` to what it is in `grid`, less every cell whose centre is `radius` or
 * less from the centre of a wall. The grid's edge is no wall, but walls count across one that
 * wraps. Takes time in proportion to the area with the radius around it. */
bool grid_keep_clear(struct grid *cleared, const struct grid *grid, double radius,
                     struct wraps wraps, struct rectangle area, struct error *error);

/* Multiplies the cost of each cell whose centre is d < `radius` from the centre of the nearest wall
 * by 1 + 4(1 - d / radius). The grid's edge is no wall, and nor is a corner between rooms. Walls
 * count across an edge that wraps. The time does not depend on the radius. */
bool grid_keep_away(struct grid *grid, double radius, struct wraps wraps, struct error *error);

/* For a grid that has had grid_keep_away(): the highest cost that it could have multiplied. */
double keep_away_highest_cost(const struct grid *grid);

#endif
