/* Seeded random maps for property tests. */
#ifndef CLEW_TESTS_RANDOM_MAPS_H
#define CLEW_TESTS_RANDOM_MAPS_H

#include "base/random.h"
#include "grid/grid.h"

/* A map of up to `longest` nodes a side, with at least one open node: scattered walls, blocks or
 * a maze, at step 1 or 2, and half the time with terrain. The caller destroys it. */
struct grid random_map(struct random *random, int longest);

/* A map at step 1 in which `percent` of the cells, at random, are walls. */
struct grid random_scatter(struct random *random, int width, int height, int percent);

/* A perfect maze of rooms, at step 2. Set `step` to 1 for the same maze with a node per cell. */
struct grid random_maze(struct random *random, int columns, int rows);

/* Gives a grid a terrain: of digits, of fractions below and above 1, of extreme costs, or of a
 * different cost for each cell. */
void random_terrain(struct random *random, struct grid *grid);
/* Always the last of those. */
void random_weights(struct random *random, struct grid *grid);

/* An open node. There must be one. */
struct point random_node(struct random *random, const struct grid *grid);

/* The node with that grid_node_number(), open or not. */
struct point node_numbered(const struct grid *grid, int number);

#endif
