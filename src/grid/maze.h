/* A maze: a grid, its ends, and the way back from cells to the input's own units. */
#ifndef CLEW_GRID_MAZE_H
#define CLEW_GRID_MAZE_H

#include "grid/input/units.h"
#include "grid/sets/kd_tree.h"

/* A start or a goal, in the input's units. */
struct end {
    struct point at;
    bool given; /* The user typed this very point. It may be off the map or on a wall. */
};

struct ends {
    struct end *items;
    size_t count, capacity;
};

/* A passage that goes under a bridge, both ways: between two open nodes of one row or column, in
 * the grid's cells. It is one jump of a route, and costs as many moves as it is long. */
struct tunnel {
    struct point from, to;
};

struct tunnels {
    struct tunnel *items;
    size_t count, capacity;
};

/* A set shaped like the maze's grid for each name in the hints, in their order. */
struct named_cells {
    struct grid *sets;
    size_t count;
};

struct source_text;

struct maze {
    struct grid grid;
    int width, height; /* In the input's units: pixels, characters or rooms. */

    /* Column x covers input positions x_edges[x] up to x_edges[x + 1], and rows likewise. A span
     * may be empty, as the walls of line art are, and a margin may lie outside them all.
     * NULL means that a cell is an input unit. */
    int *x_edges, *y_edges;
    int tile;           /* Input units per step, rounded. */
    struct units units; /* Its copies have only the floors of the maze that a reader makes. */

    struct ends starts, goals;
    bool one_start; /* The starts are the cells of one wide gap: the cheapest of them is taken. */
    int moves;      /* What the format prescribes, or 0. */

    struct tunnels tunnels;   /* Of a weave maze. */
    struct named_cells named; /* Empty if the format has no names. */
    struct grid unedited;     /* The grid before any edit; empty if there can be none. */
    struct source_text
        *text;           /* For text: where each cell is written. See grid/input/source_text.h. */
    struct grid outside; /* For a picture: the pixels closed as lying outside. May be empty. */
    int corridor;        /* For a picture: the usual width of a passage in pixels, or 0. */
    int narrowing; /* For a picture: the pixels added to each side of a wall, to close its cracks.
                    */
};

/* All walls, with a cell per input unit. */
bool maze_create(struct maze *maze, int width, int height, struct error *error);
/* All walls, at step 2, with a room per input unit. */
bool maze_create_rooms(struct maze *maze, int columns, int rows, struct error *error);
void maze_destroy(struct maze *maze);

/* Gives the maze so many sets of named cells, with none in them. */
bool maze_add_named(struct maze *maze, size_t count, struct error *error);

bool ends_add(struct ends *ends, struct end end, struct error *error);
bool tunnels_add(struct tunnels *tunnels, struct tunnel tunnel, struct error *error);

static inline bool maze_contains(const struct maze *maze, struct point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < maze->width && at.y < maze->height;
}

/* Whether what a route costs is also how long it is in the input's units. */
static inline bool maze_cost_is_length(const struct maze *maze)
{
    return !maze->x_edges && !maze->grid.terrain;
}

/* The input positions that a cell covers. */
struct rectangle maze_span(const struct maze *maze, struct point cell);

/* The input position in the middle of a cell. */
struct point maze_position(const struct maze *maze, struct point cell);

/* The node for an input position, open or not: the one that covers it, or else the nearest. */
struct point maze_node_at(const struct maze *maze, struct point at);

/* Adds the node of each end to a tree, so that a match's index is the number of its end. */
bool maze_index_ends(const struct maze *maze, const struct ends *ends, struct kd_tree *tree,
                     struct error *error);

/* The cells that an area of the input touches; none if it touches only the margin. */
struct rectangle maze_cells_in(const struct maze *maze, struct rectangle area);

#endif
