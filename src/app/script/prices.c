#include "app/script/prices.h"

#include <math.h>

#include "base/memory.h"
#include "grid/move_costs.h"
#include "grid/sets/boxes.h"

static const double MAX_WEIGHT = (double)COST_SCALE * MAX_COST;

/* Gives the grid the weights of its costs, each multiplied by `factor`. */
static bool scale_weights(struct grid *grid, const struct move_costs *costs, uint32_t factor,
                          struct error *error)
{
    struct grid scaled = {.width = grid->width, .height = grid->height};
    if (!grid_add_weights(&scaled, error)) {
        grid_destroy(&scaled);
        return false;
    }
    struct terrain *terrain = scaled.terrain;
    for (struct point cell = {0, 0}; cell.y < grid->height; cell.y++)
        for (cell.x = 0; cell.x < grid->width; cell.x++)
            grid_set_kind(&scaled, cell,
                          factor * (uint32_t)move_distance(costs, grid, cell, NORTH));
    terrain->one = costs->one * factor;
    terrain->least = costs->least * factor;
    terrain->most = costs->most * factor;
    scaled.terrain = grid->terrain;
    grid->terrain = terrain;
    grid_destroy(&scaled);
    return true;
}

bool grid_prepare_price(struct grid *grid, double price, struct error *error)
{
    struct move_costs costs;
    move_costs_init(&costs, grid->terrain, 4);
    /* Weights stay as small as they can, so that most fields still fit 32 bits. */
    int denominator = COST_SCALE / common_divisor(COST_SCALE, (int)lround(price * COST_SCALE));
    uint32_t factor = (uint32_t)(denominator / common_divisor(denominator, (int)costs.one));
    if (fmax(costs.most, price * costs.one) * factor > MAX_WEIGHT)
        return fail(error,
                    "the price %.9g and the costs of this map are too far apart to add exactly",
                    price);
    bool is_ready = grid->terrain && grid->terrain->weights && factor == 1;
    return is_ready || scale_weights(grid, &costs, factor, error);
}

void grid_set_price(struct grid *grid, struct rectangle cells, double price)
{
    struct terrain *terrain = grid->terrain;
    uint32_t weight = (uint32_t)fmax(1, round(price * terrain->one));
    terrain->least = weight < terrain->least ? weight : terrain->least;
    terrain->most = weight > terrain->most ? weight : terrain->most;
    for (struct point cell = {0, cells.y}; cell.y < box_bottom(cells); cell.y++)
        for (cell.x = cells.x; cell.x < box_right(cells); cell.x++)
            grid_set_kind(grid, cell, weight);
}

void grid_copy_prices(struct grid *grid, const struct grid *model, struct rectangle cells)
{
    grid->terrain->least = model->terrain->least;
    grid->terrain->most = model->terrain->most;
    for (struct point cell = {0, cells.y}; cell.y < box_bottom(cells); cell.y++)
        for (cell.x = cells.x; cell.x < box_right(cells); cell.x++)
            grid_set_kind(grid, cell, grid_kind(model, cell));
}

bool prices_save(struct saved_prices *saved, const struct grid *grid, struct rectangle cells,
                 struct error *error)
{
    uint32_t *weight = allocate_raw((size_t)box_area(cells) + 1, sizeof *weight, error);
    if (!weight)
        return false;
    *saved = (struct saved_prices){cells, weight, grid->terrain->one};
    for (struct point cell = {0, cells.y}; cell.y < box_bottom(cells); cell.y++)
        for (cell.x = cells.x; cell.x < box_right(cells); cell.x++)
            *weight++ = grid_kind(grid, cell);
    return true;
}

void prices_restore(const struct saved_prices *saved, struct grid *grid)
{
    struct rectangle cells = saved->cells;
    const uint32_t *weight = saved->weights;
    uint32_t factor = grid->terrain->one / saved->one; /* A later price may have been finer. */
    for (struct point cell = {0, cells.y}; cell.y < box_bottom(cells); cell.y++)
        for (cell.x = cells.x; cell.x < box_right(cells); cell.x++)
            grid_set_kind(grid, cell, *weight++ * factor);
}
