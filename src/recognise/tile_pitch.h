/* The even spacing of a picture's edges, as the tiles of a grid have it. */
#ifndef CLEW_RECOGNISE_TILE_PITCH_H
#define CLEW_RECOGNISE_TILE_PITCH_H

#include "grid/grid.h"
#include "image/image.h"

struct tile_axis {
    double first, pitch; /* Tile i begins at first + i * pitch. */
    int count;           /* 0 if the edges are not evenly spaced. */
};

/* Finds the columns of tiles that lie within `area` if `way` is EAST, and the rows if it is SOUTH.
 */
bool tile_axis_find(struct tile_axis *axis, const struct image *image, struct rectangle area,
                    int way, int smallest, struct error *error);

#endif
