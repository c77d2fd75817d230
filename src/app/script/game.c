#include "app/script/game.h"

#include <math.h>

#include "app/solve/keep_away.h"
#include "app/solve/level.h"
#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"

/* The costs of a level, kept right on all its grids while a game edits it. */

static bool keeps_away(const struct level *level)
{
    return level->own_costs.bits != NULL;
}

/* The grid that takes prices. It has the cells of the editable maze. */
static struct grid *level_priced_grid(struct level *level)
{
    return keeps_away(level) ? &level->own_costs : &level_editable_maze(level)->grid;
}

/* Makes the level able to hold a price. The unit of its weights may change, also on failure. */
static bool level_prepare_price(struct level *level, double price, struct error *error)
{
    if (keeps_away(level)) {
        double highest = keep_away_highest_cost(&level->reading.source.grid);
        if (price > highest)
            return fail(error, "with --keep-away, the highest price on this map is %.9g", highest);
        return grid_prepare_price(&level->own_costs, price, error);
    }
    if (!grid_prepare_price(level_priced_grid(level), price, error))
        return false;
    if (level->untiled == &level->cleared &&
        !grid_prepare_price(&level->cleared.grid, price, error))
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

/* Call after a price or an edit within `area` of the input, and before level_refresh(). Grows the
 * area to hold all the costs that --keep-away changes with it. */
static bool level_refresh_costs(struct level *level, struct rectangle *area, struct error *error)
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
    if (level->untiled == &level->cleared)
        grid_copy_prices(&level->cleared.grid, &editable->grid, maze_cells_in(editable, *area));
    level->maze->grid.terrain->least = terrain->least;
    level->maze->grid.terrain->most = terrain->most;
    return true;
}

static void put(struct grid *set, struct point node)
{
    grid_set(set, node.x, node.y, true);
}

static void drop_removed(struct game *game)
{
    if (!game->has_removed)
        return;
    struct agents *agents = &game->agents;
    size_t kept = 0;
    for (size_t i = 0; i < agents->count; i++) {
        struct point node = agents->items[i].walker.node;
        if (!grid_open(&game->removed, node.x, node.y))
            agents->items[kept++] = agents->items[i];
    }
    agents->count = kept;
    grid_fill(&game->removed, grid_area(&game->removed), false);
    game->has_removed = false;
    game->occupied_is_stale = true;
}

static void refresh_occupied(struct game *game)
{
    drop_removed(game);
    if (!game->occupied_is_stale)
        return;
    grid_fill(&game->occupied, grid_area(&game->occupied), false);
    for (size_t i = 0; i < game->agents.count; i++)
        put(&game->occupied, game->agents.items[i].walker.node);
    for (size_t i = 0; i < game->spawns.count; i++)
        put(&game->occupied, game->spawns.items[i]);
    for (size_t i = 0; i < game->goals.count; i++)
        put(&game->occupied, game->goals.items[i]);
    game->occupied_is_stale = false;
}

static bool refresh_field(struct game *game, struct error *error)
{
    if (game->field_is_stale &&
        !field_repair_update(game->repair, grid_area(&game->level->maze->grid), error))
        return false;
    game->field_is_stale = false;
    return true;
}

bool game_prepare(struct game *game, struct error *error)
{
    drop_removed(game);
    if (!refresh_field(game, error))
        return false;
    if (game->level->settings->nearest == NEAREST_OFF || game->has_partial_routes)
        return true;
    game->has_partial_routes =
        partial_routes_plan(&game->partial_routes, game->level, game_field(game),
                            nodes_of(game->goals), game->agents, error);
    return game->has_partial_routes;
}

static bool reserve_ends(struct ends *ends, size_t count, struct error *error)
{
    return reserve(&ends->items, &ends->capacity, count, sizeof *ends->items, error);
}

bool game_prepare_view(struct game *game, struct error *error)
{
    struct ends *starts = &game->level->maze->starts;
    if (!game_prepare(game, error) || !reserve_ends(starts, game->agents.count, error))
        return false;
    struct scene scene = level_scene(game->level);
    starts->count = game->agents.count;
    for (size_t i = 0; i < starts->count; i++)
        starts->items[i] =
            (struct end){.at = node_position(&scene, game->agents.items[i].walker.node)};
    return true;
}

/* Appends a node for every one of the ends. */
static bool locate(const struct game *game, const struct ends *ends, const char *role,
                   bool may_be_closed, struct points *nodes, struct error *error)
{
    struct end_rules rules = {.may_be_wall = may_be_closed, .may_be_cut_off = may_be_closed};
    for (size_t i = 0; i < ends->count; i++) {
        struct point node;
        enum located located = level_locate(game->level, ends->items[i].at, role, &node, error);
        if (!end_rules_accept(rules, located) || !points_add(nodes, node, error))
            return false;
    }
    return true;
}

bool game_set_goals(struct game *game, const struct ends *goals, struct error *error)
{
    struct level *level = game->level;
    struct ends *ends = &level->maze->goals;
    struct points nodes = {0};
    struct field_repair *repair = NULL;
    if (locate(game, goals, "goal", level->settings->nearest != NEAREST_OFF, &nodes, error) &&
        reserve_ends(ends, goals->count, error))
        repair = field_repair_create(&level->maze->grid, &level->rules, nodes_of(nodes), error);
    if (!repair) {
        free(nodes.items);
        return false;
    }
    field_repair_destroy(game->repair);
    free(game->goals.items);
    game->repair = repair;
    game->goals = nodes;
    game->occupied_is_stale = true;
    game->field_is_stale = game->has_partial_routes = false;
    struct scene scene = level_scene(level);
    ends->count = nodes.count;
    for (size_t i = 0; i < nodes.count; i++)
        ends->items[i] = (struct end){.at = node_position(&scene, nodes.items[i])};
    return true;
}

/* There must be room for one more agent and one more spawn. */
static void add_agent(struct game *game, struct point node)
{
    struct walker walker = walker_start(game->level->rules.topology, node);
    if (game->has_removed && grid_open(&game->removed, node.x, node.y))
        drop_removed(game);
    game->agents.items[game->agents.count++] = (struct agent){.walker = walker};
    if (!grid_open(&game->is_spawn, node.x, node.y))
        game->spawns.items[game->spawns.count++] = node;
    put(&game->is_spawn, node);
    put(&game->occupied, node);
    if (game->has_partial_routes && isinf(trace_cost(game_field(game), walker)))
        game->has_partial_routes = false;
}

bool game_add_agents(struct game *game, const struct ends *places, struct error *error)
{
    struct agents *agents = &game->agents;
    struct points nodes = {0}, *spawns = &game->spawns;
    bool ok = locate(game, places, "start", false, &nodes, error) &&
              reserve(&agents->items, &agents->capacity, agents->count + nodes.count,
                      sizeof *agents->items, error) &&
              reserve(&spawns->items, &spawns->capacity, spawns->count + nodes.count,
                      sizeof *spawns->items, error);
    for (size_t i = 0; ok && i < nodes.count; i++)
        add_agent(game, nodes.items[i]);
    free(nodes.items);
    return ok;
}

bool game_remove_agents(struct game *game, const struct ends *places, struct error *error)
{
    struct points nodes = {0};
    bool ok = locate(game, places, "point", true, &nodes, error);
    for (size_t i = 0; ok && i < nodes.count; i++)
        put(&game->removed, nodes.items[i]);
    game->has_removed |= ok;
    free(nodes.items);
    return ok;
}

bool game_create(struct game *game, struct level *level, struct error *error)
{
    struct maze *maze = level->maze;
    *game = (struct game){.level = level};
    if (maze->one_start) {
        maze->starts.items[0] = maze->starts.items[maze->starts.count / 2];
        maze->starts.count = 1;
        maze->one_start = false;
    }
    return grid_create_like(&game->occupied, &maze->grid, error) &&
           grid_create_like(&game->is_spawn, &maze->grid, error) &&
           grid_create_like(&game->removed, &maze->grid, error) &&
           grid_copy(&game->before_edit, &maze->grid, error) &&
           game_add_agents(game, &maze->starts, error) && game_set_goals(game, &maze->goals, error);
}

static void undo_destroy(struct undo *undo)
{
    patch_destroy(&undo->patch);
    free(undo->prices.weights);
}

void game_destroy(struct game *game)
{
    while (game->undo_count > 0)
        undo_destroy(&game->undos[--game->undo_count]);
    field_repair_destroy(game->repair);
    partial_routes_destroy(&game->partial_routes);
    grid_destroy(&game->is_spawn);
    grid_destroy(&game->removed);
    grid_destroy(&game->occupied);
    grid_destroy(&game->before_edit);
    free(game->undos);
    free(game->agents.items);
    free(game->spawns.items);
    free(game->goals.items);
    *game = (struct game){0};
}

/* Brings `before_edit` up to date, and says whether an occupied node has been closed. */
static bool record_cells(struct game *game, struct rectangle cells)
{
    bool covered = false;
    for (int y = cells.y; y < box_bottom(cells); y++) {
        for (int x = cells.x; x < box_right(cells); x++) {
            bool is_open = grid_open(&game->level->maze->grid, x, y);
            bool newly_closed = !is_open && grid_open(&game->before_edit, x, y);
            covered |= newly_closed && grid_open(&game->occupied, x, y);
            grid_set(&game->before_edit, x, y, is_open);
        }
    }
    return covered;
}

static bool is_any_cut_off(const struct game *game)
{
    struct nodes raised = field_repair_raised(game->repair);
    for (size_t i = 0; i < raised.count; i++) {
        struct point node = raised.items[i];
        if (grid_open(&game->occupied, node.x, node.y) &&
            field_get(field_repair_field(game->repair), node) == UNREACHED)
            return true;
    }
    return false;
}

/* Passes a change within `area` of the input on to the other grids and the field. */
static bool propagate(struct game *game, struct rectangle area, struct error *error)
{
    struct level *level = game->level;
    struct rectangle cells;
    game->has_partial_routes = false;
    if (!level_refresh_costs(level, &area, error) || !level_refresh(level, area, &cells, error) ||
        (!game->field_is_stale && !field_repair_update(game->repair, cells, error)))
        return false;
    game->edit_covered = record_cells(game, cells);
    return true;
}

bool game_undo(struct game *game, struct error *error)
{
    if (game->undo_count == 0)
        return fail(error, "there is no edit to undo");
    struct undo *undo = &game->undos[--game->undo_count];
    if (undo->prices.weights)
        prices_restore(&undo->prices, level_priced_grid(game->level));
    else
        patch_restore(&undo->patch, &level_editable_maze(game->level)->grid);
    undo_destroy(undo);
    return propagate(game, undo->area, error);
}

/* Takes back the last edit, after a failure that is the one to report. */
static bool abandon_edit(struct game *game)
{
    struct error ignored;
    game_undo(game, &ignored);
    return false;
}

/* The record for the next edit, with its area cut to the map; or NULL. It is not yet counted. */
static struct undo *begin_edit(struct game *game, struct rectangle area, struct error *error)
{
    if (!level_clip(game->level, &area, error))
        return NULL;
    if (box_area(area) == 0) {
        error_set(error, "the rectangle is outside the part that --crop or --maze chose");
        return NULL;
    }
    if (!reserve(&game->undos, &game->undo_capacity, game->undo_count + 1, sizeof *game->undos,
                 error))
        return NULL;
    game->undos[game->undo_count] = (struct undo){.area = area};
    return &game->undos[game->undo_count];
}

static bool finish_edit(struct game *game, struct error *error)
{
    return propagate(game, game->undos[game->undo_count++].area, error) || abandon_edit(game);
}

bool game_edit(struct game *game, struct edit edit, struct error *error)
{
    struct maze *editable = level_editable_maze(game->level);
    struct undo *undo = begin_edit(game, edit.area, error);
    if (!undo ||
        !patch_save(&undo->patch, &editable->grid, maze_cells_in(editable, undo->area), error))
        return false;
    maze_edit(editable, (struct edit){undo->area, edit.open});
    return finish_edit(game, error);
}

bool game_price(struct game *game, struct rectangle area, double price, struct error *error)
{
    struct grid *grid = level_priced_grid(game->level);
    struct undo *undo = begin_edit(game, area, error);
    if (!undo)
        return false;
    struct rectangle cells = maze_cells_in(level_editable_maze(game->level), undo->area);
    if (!level_prepare_price(game->level, price, error) ||
        !prices_save(&undo->prices, grid, cells, error)) {
        game->field_is_stale = true; /* The unit of the weights may have changed. */
        return false;
    }
    grid_set_price(grid, cells, price);
    return finish_edit(game, error);
}

/* The agents and spawns that have a way to a goal. Closing an area can only lower their number. */
static size_t count_connected(const struct game *game)
{
    const struct topology *topology = game->level->rules.topology;
    size_t count = 0;
    for (size_t i = 0; i < game->agents.count; i++)
        count += !isinf(trace_cost(game_field(game), game->agents.items[i].walker));
    for (size_t i = 0; i < game->spawns.count; i++)
        count +=
            !isinf(trace_cost(game_field(game), walker_start(topology, game->spawns.items[i])));
    return count;
}

bool game_build(struct game *game, struct rectangle area, bool *built, struct error *error)
{
    bool is_plain = !game->level->rules.topology;
    refresh_occupied(game);
    if (!refresh_field(game, error))
        return false;
    size_t connected = is_plain ? 0 : count_connected(game);
    if (!game_edit(game, (struct edit){area, false}, error))
        return false;
    *built = !game->edit_covered;
    if (*built && !refresh_field(game, error))
        return abandon_edit(game);
    if (*built)
        *built = is_plain ? !is_any_cut_off(game) : count_connected(game) == connected;
    return *built || game_undo(game, error);
}
