/* Seed to maze. The same recipe gives the same maze everywhere. */
#ifndef CLEW_GENERATE_GENERATE_H
#define CLEW_GENERATE_GENERATE_H

#include "grid/maze.h"

enum style { STYLE_BACKTRACKER, STYLE_WILSON, STYLE_PRIM };

enum shape { SHAPE_BLOCKS, SHAPE_SQUARE, SHAPE_ROUND, SHAPE_HEX, SHAPE_TRIANGLE, SHAPE_WEAVE };

struct recipe {
    int columns, rows; /* Rooms. */
    uint64_t seed;
    enum style style;
    int braid; /* The percentage of dead ends to open into loops. */
    enum shape shape;
    bool fills_page; /* Triangles are made wider and lower, so that each takes a square's place. */
};

/* Makes the maze in blocks, whatever the shape. It is what reading its plain grid would give: 2 *
 * columns + 1 cells across at step 1, with the start in a gap at the top left and the goal in one
 * at the bottom right. It has no source text. */
bool generate_maze(const struct recipe *recipe, uint64_t max_cells, struct maze *maze,
                   struct error *error);

#endif
