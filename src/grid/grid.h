/* The walkability grid: a bit per cell, set where one can walk.
 *
 * Rows are whole 64-bit words, with cell x in bit x % 64. At least one clear bit follows each
 * row, and two clear rows lie above and below, so that a search never tests for the edge. The
 * same type serves as a set of cells.
 *
 * Where walls are thin lines between rooms, `step` is 2: the rooms are the cells with odd x and y,
 * and the cells between them say whether one can pass; the corners, with even x and y, are closed.
 * A corner blocks a diagonal only if a wall meets it or it is in `posts`.
 * Routes visit rooms only. A "node" is a cell that a route can visit: a room, or any cell at
 * step 1. */
#ifndef CLEW_GRID_GRID_H
#define CLEW_GRID_GRID_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/numbers.h"

enum { GRID_PAD_ROWS = 2, TERRAIN_KINDS = 256 };

/* A growing list. Starts zeroed, and its items are released with free(). */
struct points {
    struct point *items;
    size_t count, capacity;
};

/* The costs of kinds are whole multiples of 1 / COST_SCALE, so that their sums are exact. */
enum { COST_SCALE = 10000, MAX_COST = 100000 };

/* What it costs to enter each node, in one of two forms. With few costs, a cell has a byte that
 * names its kind. With many, a cell has a whole number, its weight, and costs weight / one; that
 * weight then serves as its kind. grid/cost_rows.h makes the second form. */
struct terrain {
    uint32_t *weights;         /* At y * width + x; or NULL in the first form. */
    uint32_t one, least, most; /* The weight of a cost of 1, and bounds on all weights. */

    int kinds;
    double cost[TERRAIN_KINDS]; /* By kind; kind 0 always costs 1. */
    uint8_t kind[];             /* At y * width + x. */
};

struct grid {
    int width, height;
    int step;                /* Cells from one node to the next: 1 or 2. */
    size_t pitch;            /* Bits from one row to the next: a multiple of 64. */
    uint64_t *bits;          /* Indexed by grid_index(), which fits 32 bits. */
    struct terrain *terrain; /* NULL when every move costs 1. */
    struct grid *posts;      /* At step 2, the set of corners that are solid; or NULL for none. */
};

/* In the order that breaks ties. The first four are the moves of --moves 4. */
enum direction { NORTH, WEST, SOUTH, EAST, NORTH_WEST, SOUTH_WEST, SOUTH_EAST, NORTH_EAST };
static const struct point DIRECTIONS[8] = {{0, -1},  {-1, 0}, {0, 1}, {1, 0},
                                           {-1, -1}, {-1, 1}, {1, 1}, {1, -1}};

static inline int opposite_direction(int direction)
{
    return direction ^ 2;
}

bool points_add(struct points *points, struct point point, struct error *error);

/* All walls, at step 1. */
bool grid_create(struct grid *grid, int width, int height, struct error *error);
/* All walls, with the size and step of `model`. */
bool grid_create_like(struct grid *grid, const struct grid *model, struct error *error);
/* Copies the walls, but not the terrain or the posts. */
bool grid_copy(struct grid *copy, const struct grid *grid, struct error *error);
/* Gives the grid a terrain with every cell of kind 0. */
bool grid_add_terrain(struct grid *grid, struct error *error);
/* Gives the grid a terrain of weights, for the caller to fill in with their bounds. */
bool grid_add_weights(struct grid *grid, struct error *error);
/* Gives the grid the costs of `model`, if that has any. The caller sets each cell's kind. */
bool grid_add_terrain_like(struct grid *grid, const struct grid *model, struct error *error);
/* Gives the grid a set of posts, with none in it. */
bool grid_add_posts(struct grid *grid, struct error *error);
void grid_destroy(struct grid *grid);

/* Opens or closes every cell of an area that lies on the grid. */
void grid_fill(struct grid *grid, struct rectangle area, bool open);

/* The open node nearest to `target` in a straight line, ties in reading order. */
bool grid_nearest_open(const struct grid *grid, struct point target, struct point *nearest);

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct point point_moved(struct point from, int direction, int cells)
{
    return (struct point){from.x + DIRECTIONS[direction].x * cells,
                          from.y + DIRECTIONS[direction].y * cells};
}

static inline bool rectangle_holds(struct rectangle area, struct point at)
{
    return at.x >= area.x && at.y >= area.y && at.x < area.x + area.width &&
           at.y < area.y + area.height;
}

/* The part of an area that lies on a map of that size. It may have no width or height. */
struct rectangle rectangle_clipped(struct rectangle area, int width, int height);

static inline struct rectangle grid_area(const struct grid *grid)
{
    return (struct rectangle){0, 0, grid->width, grid->height};
}

static inline bool grid_contains(const struct grid *grid, struct point cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

/* The number of words in `bits`, padding included. */
static inline size_t grid_words(const struct grid *grid)
{
    return grid->pitch / 64 * (size_t)(grid->height + 2 * GRID_PAD_ROWS);
}

/* Valid one cell beyond each edge too. */
static inline size_t grid_index(const struct grid *grid, int x, int y)
{
    return (size_t)(y + GRID_PAD_ROWS) * grid->pitch + (size_t)x;
}

static inline uint64_t *grid_row(const struct grid *grid, int y)
{
    return grid->bits + grid_index(grid, 0, y) / 64;
}

static inline bool grid_bit(const struct grid *grid, size_t index)
{
    return grid->bits[index / 64] >> index % 64 & 1;
}

/* False one cell beyond each edge. */
static inline bool grid_open(const struct grid *grid, int x, int y)
{
    return grid_bit(grid, grid_index(grid, x, y));
}

static inline bool grid_has_post(const struct grid *grid, int x, int y)
{
    return grid->posts && grid_open(grid->posts, x, y);
}

static inline void grid_set(struct grid *grid, int x, int y, bool open)
{
    size_t index = grid_index(grid, x, y);
    uint64_t bit = (uint64_t)1 << index % 64;
    grid->bits[index / 64] = open ? grid->bits[index / 64] | bit : grid->bits[index / 64] & ~bit;
}

/* Opens or closes the cells of row y from x up to `end`. */
static inline void grid_fill_run(struct grid *grid, int x, int end, int y, bool open)
{
    if (x >= end)
        return;
    uint64_t *word = grid_row(grid, y) + (unsigned)x / 64,
             *last = grid_row(grid, y) + (unsigned)(end - 1) / 64;
    uint64_t run = ~(uint64_t)0 << (unsigned)x % 64;
    for (; word < last; word++, run = ~(uint64_t)0)
        *word = open ? *word | run : *word & ~run;
    run &= ~(uint64_t)0 >> (63 - (unsigned)(end - 1) % 64);
    *word = open ? *word | run : *word & ~run;
}

/* The first x from `x` on where row y is open (or closed), or the width if there is none. */
static inline int grid_scan(const struct grid *grid, int x, int y, bool open)
{
    const uint64_t *row = grid_row(grid, y);
    uint64_t flip = open ? 0 : ~(uint64_t)0;
    for (; x < grid->width; x = (x | 63) + 1) {
        uint64_t rest = (row[(unsigned)x / 64] ^ flip) >> (unsigned)x % 64;
        if (rest)
            return min_int(x + lowest_bit(rest), grid->width);
    }
    return grid->width;
}

/* Where the run of open (or closed) cells that ends at x - 1 begins; x if there is none. */
static inline int grid_scan_back(const struct grid *grid, int x, int y, bool open)
{
    const uint64_t *row = grid_row(grid, y);
    uint64_t flip = open ? ~(uint64_t)0 : 0;
    for (; x > 0; x -= (x - 1) % 64 + 1) {
        uint64_t rest = (row[(x - 1) / 64] ^ flip) << (63 - (x - 1) % 64);
        if (rest)
            return x - (63 - highest_bit(rest));
    }
    return 0;
}

/* Nodes across and down. Node (i, j) is the cell (i * step + step - 1, j * step + step - 1). */
static inline int grid_columns(const struct grid *grid)
{
    return grid->width / grid->step;
}

static inline int grid_rows(const struct grid *grid)
{
    return grid->height / grid->step;
}

static inline size_t grid_node_count(const struct grid *grid)
{
    return (size_t)grid_columns(grid) * (size_t)grid_rows(grid);
}

static inline struct point grid_node(const struct grid *grid, int column, int row)
{
    return (struct point){(column + 1) * grid->step - 1, (row + 1) * grid->step - 1};
}

/* A node's number in reading order: its place in an array of columns x rows. */
static inline size_t grid_node_number(const struct grid *grid, struct point node)
{
    int halve = grid->step - 1;
    return (size_t)(node.y >> halve) * (size_t)(grid->width >> halve) + (size_t)(node.x >> halve);
}

static inline size_t grid_cell_number(const struct grid *grid, struct point cell)
{
    return (size_t)cell.y * (size_t)grid->width + (size_t)cell.x;
}

static inline uint32_t grid_kind(const struct grid *grid, struct point cell)
{
    const struct terrain *terrain = grid->terrain;
    if (!terrain)
        return 0;
    size_t at = grid_cell_number(grid, cell);
    return terrain->weights ? terrain->weights[at] : terrain->kind[at];
}

/* The grid must have a terrain, and `kind` must come from one with the same costs. */
static inline void grid_set_kind(struct grid *grid, struct point cell, uint32_t kind)
{
    if (grid->terrain->weights)
        grid->terrain->weights[grid_cell_number(grid, cell)] = kind;
    else
        grid->terrain->kind[grid_cell_number(grid, cell)] = (uint8_t)kind;
}

/* The kind that costs 1. */
static inline uint32_t terrain_plain_kind(const struct terrain *terrain)
{
    return terrain->weights ? terrain->one : 0;
}

static inline double terrain_cost(const struct terrain *terrain, uint32_t kind)
{
    return terrain->weights ? (double)kind / terrain->one : terrain->cost[kind];
}

static inline double grid_cost(const struct grid *grid, struct point node)
{
    return grid->terrain ? terrain_cost(grid->terrain, grid_kind(grid, node)) : 1;
}

/* The axes on which leaving one edge of a map enters it at the other. */
struct wraps {
    bool x, y;
};

/* The column or row that lies at `place` on an axis of `size` cells whose ends are joined. At step
 * 2, the first and last are the same wall. */
static inline int wrapped(int place, int size, int step)
{
    if (place >= 0 && place < size)
        return place;
    int period = size - step + 1;
    return (place % period + period) % period;
}

/* Whether one can move from the open node `from` to the next in `direction`. A diagonal needs
 * both ways round the corner to be open, and no post on it. */
bool grid_can_move(const struct grid *grid, struct point from, int direction);

#endif
