#include "app/game.h"

#include "base/memory.h"

static bool locate(const struct game *game, const struct ends *ends, const char *role,
                   struct points *nodes, struct error *error)
{
    struct end_rules rules = {.needs_all = true};
    return level_locate_ends(game->level, ends, role, rules, nodes, error);
}

static bool reserve_ends(struct ends *ends, size_t count, struct error *error)
{
    return reserve(&ends->items, &ends->capacity, count, sizeof *ends->items, error);
}

/* Sets the ends from number `first` on to the positions of the nodes. They must be reserved. */
static void update_ends(const struct game *game, struct ends *ends, const struct points *nodes,
                        size_t first)
{
    struct scene scene = level_scene(game->level);
    for (size_t i = first; i < nodes->count; i++)
        ends->items[i] = (struct end){.at = node_position(&scene, nodes->items[i])};
    ends->count = nodes->count;
}

bool game_set_goals(struct game *game, const struct ends *goals, struct error *error)
{
    struct level *level = game->level;
    struct points nodes = {0};
    struct field_repair *live = NULL;
    if (locate(game, goals, "goal", &nodes, error) &&
        reserve_ends(&level->maze->goals, goals->count, error))
        live = field_repair_create(&level->maze->grid, &level->rules, nodes_of(nodes), error);
    if (!live) {
        free(nodes.items);
        return false;
    }
    field_repair_destroy(game->live);
    free(game->goals.items);
    game->live = live;
    game->goals = nodes;
    update_ends(game, &level->maze->goals, &nodes, 0);
    return true;
}

bool game_add_agents(struct game *game, const struct ends *agents, struct error *error)
{
    struct ends *starts = &game->level->maze->starts;
    size_t first = game->agents.count;
    bool ok = locate(game, agents, "start", &game->agents, error);
    for (size_t i = first; ok && i < game->agents.count; i++)
        ok = points_add(&game->spawns, game->agents.items[i], error);
    if (!ok || !reserve_ends(starts, game->agents.count, error)) {
        game->agents.count = game->spawns.count = first;
        return false;
    }
    update_ends(game, starts, &game->agents, first);
    return true;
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
    return game_add_agents(game, &maze->starts, error) && game_set_goals(game, &maze->goals, error);
}

void game_destroy(struct game *game)
{
    while (game->undo_count > 0)
        patch_destroy(&game->undos[--game->undo_count].patch);
    field_repair_destroy(game->live);
    free(game->undos);
    free(game->agents.items);
    free(game->spawns.items);
    free(game->goals.items);
    *game = (struct game){0};
}

static bool catch_up(struct game *game, struct rectangle area, struct error *error)
{
    struct rectangle cells;
    return level_refresh(game->level, area, &cells, error) &&
           field_repair_update(game->live, cells, error);
}

bool game_undo(struct game *game, struct error *error)
{
    if (game->undo_count == 0)
        return fail(error, "there is no edit to undo");
    struct undo *undo = &game->undos[--game->undo_count];
    patch_restore(&undo->patch, &level_editable_maze(game->level)->grid);
    patch_destroy(&undo->patch);
    return catch_up(game, undo->area, error);
}

bool game_edit(struct game *game, struct edit edit, struct error *error)
{
    struct maze *canvas = level_editable_maze(game->level);
    if (!level_clip(game->level, &edit.area, error) ||
        !reserve(&game->undos, &game->undo_capacity, game->undo_count + 1, sizeof *game->undos,
                 error))
        return false;
    struct undo *undo = &game->undos[game->undo_count];
    undo->area = edit.area;
    if (!patch_save(&undo->patch, &canvas->grid, maze_cells_in(canvas, edit.area), error))
        return false;
    game->undo_count++;
    maze_edit(canvas, edit);
    if (catch_up(game, edit.area, error))
        return true;
    struct error ignored; /* The first failure is the one to tell. */
    game_undo(game, &ignored);
    return false;
}

/* Closing cells only ever lowers this, so an equal number means that nothing was lost. */
static size_t count_well_off(const struct game *game)
{
    const struct points *lists[] = {&game->agents, &game->spawns, &game->goals, NULL};
    const struct field *field = field_repair_field(game->live);
    size_t count = 0;
    for (size_t list = 0; lists[list]; list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            struct point node = lists[list]->items[i];
            count += grid_open(field->grid, node.x, node.y);
            count += field_get(field, node) != UNREACHED;
        }
    }
    return count;
}

bool game_build(struct game *game, struct rectangle area, bool *built, struct error *error)
{
    size_t before = count_well_off(game);
    if (!game_edit(game, (struct edit){area, false}, error))
        return false;
    *built = count_well_off(game) == before;
    return *built || game_undo(game, error);
}

bool game_find(const struct game *game, const struct place *place, struct ends *ends,
               struct error *error)
{
    *ends = (struct ends){0};
    if (place->kind == PLACE_POINT)
        return ends_add(ends, (struct end){.at = place->point}, error);
    struct place wanted = *place;
    struct hints hints = game->level->settings->hints;
    struct maze maze;
    hints.to = (struct places){&wanted, 1, 1};
    bool ok = document_reread(&game->level->document, &hints, &maze, error);
    *ends = maze.goals;
    maze.goals = (struct ends){0};
    maze_destroy(&maze);
    return ok;
}

struct point game_next(const struct game *game, struct point node)
{
    const struct field *field = field_repair_field(game->live);
    int direction = field_direction(field, node);
    return direction < 0 ? node : point_moved(node, direction, field->grid->step);
}

bool game_tick(struct game *game)
{
    bool moved = false;
    for (size_t i = 0; i < game->agents.count; i++) {
        struct point next = game_next(game, game->agents.items[i]);
        moved |= !point_equal(next, game->agents.items[i]);
        game->agents.items[i] = next;
    }
    update_ends(game, &game->level->maze->starts, &game->agents, 0);
    return moved;
}
