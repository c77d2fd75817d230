/* A generated maze with thin walls, laid out on a page. */
#ifndef CLEW_GENERATE_SHAPES_H
#define CLEW_GENERATE_SHAPES_H

#include "generate/generate.h"
#include "generate/room_graph.h"
#include "grid/sets/vector.h"

struct shaped_maze {
    struct room_graph graph;
    struct segment
        doors[2];         /* Across the start's and the goal's gap in the outer wall, in pixels. */
    struct point ends[2]; /* A pixel just within each door. */
    struct wall_lines walls;
    int width, height, pitch; /* In pixels. */
    struct vector stretch;    /* From the graph to the page, in pitches. */
    bool has_square_rooms;
};

/* For any shape but SHAPE_BLOCKS. The usual pitch is multiplied by `scale`. The caller destroys the
 * maze, also after a failure. */
bool shaped_maze_create(struct shaped_maze *maze, const struct recipe *recipe, int scale,
                        uint64_t max_cells, struct error *error);
void shaped_maze_destroy(struct shaped_maze *maze);

/* Creates the grid of rooms and the tunnels of a maze that has square rooms. */
bool shaped_maze_lattice(const struct shaped_maze *maze, struct maze *lattice, struct error *error);

#endif
