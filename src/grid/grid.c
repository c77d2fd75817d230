#include "grid/grid.h"

#include <string.h>

#include "base/memory.h"

bool points_add(struct points *points, struct point point, struct error *error)
{
    if (points->count == points->capacity &&
        !reserve(&points->items, &points->capacity, points->count + 1, sizeof point, error))
        return false;
    points->items[points->count++] = point;
    return true;
}

struct rectangle rectangle_clipped(struct rectangle area, int width, int height)
{
    int x = clamp_int(area.x, 0, width), y = clamp_int(area.y, 0, height);
    return (struct rectangle){x, y, clamp_int(area.x + area.width, x, width) - x,
                              clamp_int(area.y + area.height, y, height) - y};
}

bool grid_create(struct grid *grid, int width, int height, struct error *error)
{
    size_t pitch = ((size_t)width / 64 + 1) * 64;
    *grid = (struct grid){.width = width, .height = height, .step = 1, .pitch = pitch};
    if ((uint64_t)pitch * (uint64_t)(height + 2 * GRID_PAD_ROWS) > UINT32_MAX)
        return fail(error, "a map of %dx%d is more than clew can index; split it", width, height);
    grid->bits = allocate(grid_words(grid), sizeof *grid->bits, error);
    return grid->bits != NULL;
}

bool grid_create_like(struct grid *grid, const struct grid *model, struct error *error)
{
    if (!grid_create(grid, model->width, model->height, error))
        return false;
    grid->step = model->step;
    return true;
}

bool grid_copy(struct grid *copy, const struct grid *grid, struct error *error)
{
    if (!grid_create_like(copy, grid, error))
        return false;
    memcpy(copy->bits, grid->bits, grid_words(grid) * sizeof *grid->bits);
    return true;
}

bool grid_add_terrain(struct grid *grid, struct error *error)
{
    size_t cells = (size_t)grid->width * (size_t)grid->height;
    grid->terrain = allocate(sizeof *grid->terrain + cells, 1, error);
    if (!grid->terrain)
        return false;
    grid->terrain->kinds = 1;
    grid->terrain->cost[0] = 1;
    return true;
}

bool grid_add_weights(struct grid *grid, struct error *error)
{
    size_t cells = (size_t)grid->width * (size_t)grid->height;
    if (!(grid->terrain = allocate(1, sizeof *grid->terrain, error)))
        return false;
    grid->terrain->weights = allocate_raw(cells, sizeof *grid->terrain->weights, error);
    return grid->terrain->weights != NULL;
}

bool grid_add_terrain_like(struct grid *grid, const struct grid *model, struct error *error)
{
    if (!model->terrain)
        return true;
    if (!(model->terrain->weights ? grid_add_weights : grid_add_terrain)(grid, error))
        return false;
    uint32_t *weights = grid->terrain->weights;
    *grid->terrain = *model->terrain;
    grid->terrain->weights = weights;
    return true;
}

bool grid_add_posts(struct grid *grid, struct error *error)
{
    grid->posts = allocate(1, sizeof *grid->posts, error);
    return grid->posts && grid_create_like(grid->posts, grid, error);
}

void grid_destroy(struct grid *grid)
{
    if (grid->posts)
        free(grid->posts->bits);
    free(grid->posts);
    free(grid->bits);
    if (grid->terrain)
        free(grid->terrain->weights);
    free(grid->terrain);
    *grid = (struct grid){0};
}

void grid_fill(struct grid *grid, struct rectangle area, bool open)
{
    for (int y = area.y; y < area.y + area.height; y++)
        grid_fill_run(grid, area.x, area.x + area.width, y, open);
}

bool grid_nearest_open(const struct grid *grid, struct point target, struct point *nearest)
{
    int64_t best = INT64_MAX;
    for (int y = grid->step - 1; y < grid->height; y += grid->step) {
        int64_t dy = (int64_t)y - target.y;
        for (int x = grid->step - 1; x < grid->width && dy * dy < best; x += grid->step) {
            int64_t dx = (int64_t)x - target.x;
            if (dx * dx + dy * dy < best && grid_open(grid, x, y)) {
                best = dx * dx + dy * dy;
                *nearest = (struct point){x, y};
            }
        }
    }
    return best != INT64_MAX;
}

static bool can_go_straight(const struct grid *grid, int x, int y, int dx, int dy)
{
    return grid_open(grid, x + dx, y + dy) &&
           grid_open(grid, x + dx * grid->step, y + dy * grid->step);
}

bool grid_can_move(const struct grid *grid, struct point from, int direction)
{
    int dx = DIRECTIONS[direction].x, dy = DIRECTIONS[direction].y;
    if (direction < NORTH_WEST)
        return can_go_straight(grid, from.x, from.y, dx, dy);
    if (grid_has_post(grid, from.x + dx, from.y + dy))
        return false;
    return can_go_straight(grid, from.x, from.y, dx, 0) &&
           can_go_straight(grid, from.x, from.y, 0, dy) &&
           can_go_straight(grid, from.x + dx * grid->step, from.y, 0, dy) &&
           can_go_straight(grid, from.x, from.y + dy * grid->step, dx, 0);
}
