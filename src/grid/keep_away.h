/* Costs that make a route prefer the middle of a passage. */
#ifndef CLEW_GRID_KEEP_AWAY_H
#define CLEW_GRID_KEEP_AWAY_H

#include "grid/grid.h"

/* Multiplies the cost of each cell whose centre is d < `radius` from the centre of the nearest wall
 * by 1 + 4(1 - d / radius). The grid's edge is no wall, and nor is a corner between rooms. Walls
 * count across an edge that wraps. The time does not depend on the radius. */
bool grid_keep_away(struct grid *grid, double radius, struct wraps wraps, struct error *error);

/* For a grid that has had grid_keep_away(): the highest cost that it could have multiplied. */
double keep_away_highest_cost(const struct grid *grid);

#endif
