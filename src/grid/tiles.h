/* Coarser and finer copies of a maze that has a cell per input unit. */
#ifndef CLEW_GRID_TILES_H
#define CLEW_GRID_TILES_H

#include "grid/maze.h"

/* Makes one cell of each `size` by `size` cells; the last row and column may be smaller. A tile
 * is a wall when more than `cover` percent of it is, and costs what its costliest cell costs.
 * At a cover of 0, open tiles are all floor, so no route is invented. The ends are not copied. */
bool maze_tile(const struct maze *fine, int size, double cover, struct maze *tiled,
               struct error *error);

/* Works out some of those tiles again, after a change to `fine`. */
void maze_retile(const struct maze *fine, double cover, struct maze *tiled, struct rectangle tiles);

/* Copies the walls and costs of a maze as it was read, but not the ends. */
bool maze_copy_cells(struct maze *copy, const struct maze *maze, struct error *error);

/* Finds the open node of `coarse` that is the fewest steps over the floor of `fine` from the
 * floor cell `at`, within one tile. As it walks there, it never hops a wall. */
bool maze_walk_to_node(const struct maze *fine, const struct maze *coarse, struct point at,
                       struct point *node, bool *found, struct error *error);

/* Stretches a mask, at step 1, over `width` by `height` input units, and makes `fine` with a
 * cell for each. Where the mask is the larger, a cell is a wall if any of the mask under it is. */
bool maze_stretch(struct maze *mask, int width, int height, struct maze *fine, struct error *error);

#endif
