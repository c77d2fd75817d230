/* Room for agents that have a size. */
#ifndef CLEW_GRID_CLEARANCE_H
#define CLEW_GRID_CLEARANCE_H

#include "grid/grid.h"

/* Closes every cell whose centre is `radius` or less from the centre of a wall cell, where a cell
 * measures `cell_width` by `cell_height`. The grid's edge is no wall. Takes time in proportion
 * to the grid, whatever the radius. */
bool grid_keep_clear(struct grid *grid, double radius, double cell_width, double cell_height,
                     struct error *error);

#endif
