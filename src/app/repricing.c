#include "app/repricing.h"

#include <math.h>

#include "grid/boxes.h"
#include "grid/keep_away.h"
#include "grid/prices.h"
#include "grid/sets.h"

static bool keeps_away(const struct level *level)
{
    return level->own_costs.bits != NULL;
}

struct grid *level_priced_grid(struct level *level)
{
    return keeps_away(level) ? &level->own_costs : &level_editable_maze(level)->grid;
}

bool level_prepare_price(struct level *level, double price, struct error *error)
{
    if (keeps_away(level)) {
        double highest = keep_away_highest_cost(&level->reading.source.grid);
        if (price > highest)
            return fail(error, "with --keep-away, the highest price on this map is %.9g", highest);
        return grid_prepare_price(&level->own_costs, price, error);
    }
    if (!grid_prepare_price(level_priced_grid(level), price, error))
        return false;
    if (level->fine == &level->cleared && !grid_prepare_price(&level->cleared.grid, price, error))
        return false;
    return grid_prepare_price(&level->maze->grid, price, error);
}

/* Works out the costs of some cells of the source again, from the walls around them. */
static bool keep_away_again(struct level *level, struct rectangle cells, double radius,
                            struct error *error)
{
    struct grid *grid = &level->reading.source.grid, own = *grid, part = {0};
    struct rectangle window = grid_window(grid, cells, radius, level->settings->movement.wraps);
    own.terrain = level->own_costs.terrain;
    bool ok = grid_crop_repeating(&part, &own, window, error) &&
              grid_keep_away(&part, radius, (struct wraps){0}, error);
    for (int y = cells.y; ok && y < box_bottom(cells); y++)
        for (int x = cells.x; x < box_right(cells); x++)
            grid_set_price(grid, (struct rectangle){x, y, 1, 1},
                           grid_cost(&part, (struct point){x - window.x, y - window.y}));
    grid_destroy(&part);
    return ok;
}

bool level_refresh_costs(struct level *level, struct rectangle *area, struct error *error)
{
    const struct maze *editable = level_editable_maze(level);
    if (keeps_away(level)) {
        double radius = units_to_input(&editable->units, level->settings->movement.keep_away);
        struct grid input = {.width = editable->width, .height = editable->height};
        *area = grid_within_reach(&input, *area, radius + 1, level->settings->movement.wraps);
        if (!keep_away_again(level, maze_cells_in(editable, *area), radius * editable->grid.step,
                             error))
            return false;
    }
    const struct terrain *terrain = editable->grid.terrain;
    if (!terrain || !terrain->weights)
        return true;
    if (level->fine == &level->cleared)
        grid_copy_prices(&level->cleared.grid, &editable->grid, maze_cells_in(editable, *area));
    level->maze->grid.terrain->least = terrain->least;
    level->maze->grid.terrain->most = terrain->most;
    return true;
}
