#include "grid/tiles.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/sets/sets.h"

static int *tile_edges(int length, int size, int tiles, struct error *error)
{
    int *edges = allocate((size_t)tiles + 1, sizeof *edges, error);
    for (int i = 0; edges && i <= tiles; i++)
        edges[i] = i < tiles ? i * size : length;
    return edges;
}

static bool has_more_walls_than(const struct grid *grid, struct rectangle area, double allowed)
{
    int64_t walls = 0;
    for (int y = area.y, end = area.x + area.width; y < area.y + area.height; y++) {
        for (int x = area.x, count; x < end; x += count) {
            count = min_int(64 - x % 64, end - x);
            walls += count_bits(~grid_row(grid, y)[x / 64] >> x % 64 << (64 - count));
        }
        if ((double)walls > allowed)
            return true;
    }
    return false;
}

static uint32_t costliest_kind(const struct grid *grid, struct rectangle area)
{
    uint32_t costliest = terrain_plain_kind(grid->terrain);
    double highest = 0;
    for (struct point cell = {0, area.y}; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            if (grid_open(grid, cell.x, cell.y) && grid_cost(grid, cell) > highest) {
                highest = grid_cost(grid, cell);
                costliest = grid_kind(grid, cell);
            }
        }
    }
    return costliest;
}

bool maze_tile(const struct maze *fine, int size, double cover, struct maze *tiled,
               struct error *error)
{
    int columns = (fine->width - 1) / size + 1, rows = (fine->height - 1) / size + 1;
    *tiled = (struct maze){.width = fine->width, .height = fine->height, .tile = size};
    tiled->x_edges = tile_edges(fine->width, size, columns, error);
    tiled->y_edges = tile_edges(fine->height, size, rows, error);
    if (!tiled->x_edges || !tiled->y_edges || !grid_create(&tiled->grid, columns, rows, error) ||
        !grid_add_terrain_like(&tiled->grid, &fine->grid, error))
        return false;

    maze_retile(fine, cover, tiled, grid_area(&tiled->grid));
    return true;
}

void maze_retile(const struct maze *fine, double cover, struct maze *tiled, struct rectangle tiles)
{
    for (int y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int x = tiles.x; x < tiles.x + tiles.width; x++) {
            struct rectangle area = maze_span(tiled, (struct point){x, y});
            double allowed = cover * area.width * area.height / 100;
            grid_set(&tiled->grid, x, y, !has_more_walls_than(&fine->grid, area, allowed));
            if (tiled->grid.terrain)
                grid_set_kind(&tiled->grid, (struct point){x, y},
                              costliest_kind(&fine->grid, area));
        }
    }
}

bool maze_copy_cells(struct maze *copy, const struct maze *maze, struct error *error)
{
    const struct grid *grid = &maze->grid;
    if (!(grid->step == 2 ? maze_create_rooms : maze_create)(copy, maze->width, maze->height,
                                                             error))
        return false;
    grid_destroy(&copy->grid);
    return grid_crop(&copy->grid, grid, grid_area(grid), error);
}

static bool is_on_open_node(const struct maze *maze, struct point at, struct point *node)
{
    *node = maze_node_at(maze, at);
    return grid_open(&maze->grid, node->x, node->y) && rectangle_holds(maze_span(maze, *node), at);
}

/* A flood over a small window of a grid. */
struct local_flood {
    struct rectangle window;
    struct grid seen;
    struct points queue;
};

static bool local_flood_visit(struct local_flood *flood, const struct grid *grid, struct point at,
                              struct error *error)
{
    int x = at.x - flood->window.x, y = at.y - flood->window.y;
    if (!rectangle_holds(flood->window, at) || !grid_open(grid, at.x, at.y) ||
        grid_open(&flood->seen, x, y))
        return true;
    grid_set(&flood->seen, x, y, true);
    return points_add(&flood->queue, at, error);
}

bool maze_walk_to_node(const struct maze *fine, const struct maze *coarse, struct point at,
                       struct point *node, bool *found, struct error *error)
{
    *found = is_on_open_node(coarse, at, node);
    if (*found)
        return true;

    int reach = coarse->tile;
    struct rectangle around = {at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1};
    struct local_flood flood = {.window = rectangle_clipped(around, fine->width, fine->height)};
    bool ok = grid_create(&flood.seen, flood.window.width, flood.window.height, error) &&
              local_flood_visit(&flood, &fine->grid, at, error);
    for (size_t next = 0; ok && !*found && next < flood.queue.count; next++) {
        struct point here = flood.queue.items[next];
        *found = is_on_open_node(coarse, here, node);
        for (int direction = NORTH; ok && direction <= EAST; direction++)
            ok = local_flood_visit(&flood, &fine->grid, point_moved(here, direction, 1), error);
    }
    grid_destroy(&flood.seen);
    free(flood.queue.items);
    return ok;
}

static int *stretched_edges(int cells, int length, struct error *error)
{
    int *edges = allocate((size_t)cells + 1, sizeof *edges, error);
    for (int i = 0; edges && i <= cells; i++)
        edges[i] = (int)((int64_t)i * length / cells);
    return edges;
}

static void paint_cell(const struct maze *mask, struct point cell, struct grid *fine)
{
    struct rectangle area = maze_span(mask, cell);
    area.width = max_int(area.width, 1);
    area.height = max_int(area.height, 1);
    if (!grid_open(&mask->grid, cell.x, cell.y))
        grid_fill(fine, area, false);
    uint32_t kind = grid_kind(&mask->grid, cell);
    for (int y = area.y; fine->terrain && y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            grid_set_kind(fine, (struct point){x, y}, kind);
}

bool maze_stretch(struct maze *mask, int width, int height, struct maze *fine, struct error *error)
{
    const struct grid *grid = &mask->grid;
    mask->width = width;
    mask->height = height;
    mask->tile = max_int((width + grid->width / 2) / grid->width, 1);
    mask->x_edges = stretched_edges(grid->width, width, error);
    mask->y_edges = stretched_edges(grid->height, height, error);
    if (!mask->x_edges || !mask->y_edges || !maze_create(fine, width, height, error) ||
        !grid_add_terrain_like(&fine->grid, grid, error))
        return false;

    grid_fill(&fine->grid, (struct rectangle){0, 0, width, height}, true);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++)
            paint_cell(mask, (struct point){x, y}, &fine->grid);
    }
    return true;
}
