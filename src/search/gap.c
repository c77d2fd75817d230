#include "search/gap.h"

#include "base/memory.h"
#include "grid/components.h"

enum { FAR_AWAY = -(1 << 29) };

static int steps_between(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Passes what is known of the nearest member along a row, both ways. */
static void share_along(struct point *nearest, const struct grid *grid, int row)
{
    int columns = grid_columns(grid);
    for (int i = 1; i < 2 * columns - 1; i++) {
        int column = i < columns ? i : 2 * columns - 2 - i, last = column + (i < columns ? -1 : 1);
        struct point node = grid_node(grid, column, row);
        if (steps_between(nearest[last], node) < steps_between(nearest[column], node))
            nearest[column] = nearest[last];
    }
}

/* Looks for a closer pair in which the node of region `upper` is no lower than the other. */
static void approach_from_above(const struct grid regions[2], int upper, struct point *nearest,
                                struct gap *gap)
{
    const struct grid *grid = &regions[upper];
    for (int column = 0; column < grid_columns(grid); column++)
        nearest[column] = (struct point){FAR_AWAY, FAR_AWAY};
    int least = steps_between(gap->closest[0], gap->closest[1]);
    for (int row = 0; row < grid_rows(grid); row++) {
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            if (grid_open(grid, node.x, node.y)) {
                nearest[column] = node;
                gap->sizes[upper]++;
            }
        }
        share_along(nearest, grid, row);
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            if (steps_between(nearest[column], node) < least &&
                grid_open(&regions[!upper], node.x, node.y)) {
                least = steps_between(nearest[column], node);
                gap->closest[upper] = nearest[column];
                gap->closest[!upper] = node;
            }
        }
    }
}

bool search_gap(const struct grid *grid, struct point a, struct point b, struct gap *gap,
                struct error *error)
{
    struct grid *regions = gap->regions;
    struct component component;
    struct point *nearest = allocate((size_t)grid_columns(grid), sizeof *nearest, error);
    *gap = (struct gap){.closest = {a, b}};
    bool ok = nearest && component_copy(&regions[0], grid, a, &component, error);
    gap->connected = ok && grid_open(&regions[0], b.x, b.y);
    if (ok && !gap->connected && (ok = component_copy(&regions[1], grid, b, &component, error))) {
        approach_from_above(regions, 0, nearest, gap);
        approach_from_above(regions, 1, nearest, gap);
    }
    free(nearest);
    return ok;
}
