/* The part of a map that --crop leaves. */
#ifndef CLEW_GRID_INPUT_CROP_H
#define CLEW_GRID_INPUT_CROP_H

#include "grid/input/hints.h"

/* That part of a map of this size, or all of it. Fails if the crop begins off the map. */
bool crop_find(const struct hints *hints, struct point size, struct rectangle *area,
               struct error *error);

/* The cells of an area, with the walls round it if the maze has rooms. */
struct rectangle crop_cells(const struct maze *maze, struct rectangle area);

/* Makes all other cells walls. */
void crop_close_beyond(struct grid *grid, struct rectangle cells);

#endif
