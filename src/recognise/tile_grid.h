/* Grids of tiles that have lines, seams, numbers, texture or sprites. */
#ifndef CLEW_RECOGNISE_TILE_GRID_H
#define CLEW_RECOGNISE_TILE_GRID_H

#include "recognise/resample.h"

/* If `area` is such a grid, makes a copy with one pixel for each tile, in a few flat colours.
 * Otherwise the copy has no pixels. The caller destroys the copy, also after a failure. */
bool tile_grid_find(struct resampled *copy, const struct image *picture, struct rectangle area,
                    struct error *error);

#endif
