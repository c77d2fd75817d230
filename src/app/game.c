#include "app/game.h"

#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "grid/boxes.h"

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

static void occupy(struct game *game, const struct points *nodes, size_t first)
{
    for (size_t i = first; i < nodes->count; i++)
        grid_set(&game->occupied, nodes->items[i].x, nodes->items[i].y, true);
}

static void refresh_occupied(struct game *game)
{
    if (!game->occupied_is_stale)
        return;
    grid_fill(&game->occupied, grid_area(&game->occupied), false);
    occupy(game, &game->agents, 0);
    occupy(game, &game->spawns, 0);
    occupy(game, &game->goals, 0);
    game->occupied_is_stale = false;
}

bool game_set_goals(struct game *game, const struct ends *goals, struct error *error)
{
    struct level *level = game->level;
    struct points nodes = {0};
    struct field_repair *repair = NULL;
    if (locate(game, goals, "goal", &nodes, error) &&
        reserve_ends(&level->maze->goals, goals->count, error))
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
    occupy(game, &game->agents, first);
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
    return grid_create_like(&game->occupied, &maze->grid, error) &&
           grid_copy(&game->before_edit, &maze->grid, error) &&
           game_add_agents(game, &maze->starts, error) && game_set_goals(game, &maze->goals, error);
}

void game_destroy(struct game *game)
{
    while (game->undo_count > 0)
        patch_destroy(&game->undos[--game->undo_count].patch);
    field_repair_destroy(game->repair);
    for (size_t i = 0; i < game->place_count; i++) {
        free(game->places[i].text);
        free(game->places[i].ends.items);
    }
    free(game->places);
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
    struct rectangle cells;
    if (!level_refresh(game->level, area, &cells, error) ||
        !field_repair_update(game->repair, cells, error))
        return false;
    game->edit_harmed = record_cells(game, cells) || is_any_cut_off(game);
    return true;
}

bool game_undo(struct game *game, struct error *error)
{
    if (game->undo_count == 0)
        return fail(error, "there is no edit to undo");
    struct undo *undo = &game->undos[--game->undo_count];
    patch_restore(&undo->patch, &level_editable_maze(game->level)->grid);
    patch_destroy(&undo->patch);
    return propagate(game, undo->area, error);
}

bool game_edit(struct game *game, struct edit edit, struct error *error)
{
    struct maze *editable = level_editable_maze(game->level);
    if (!level_clip(game->level, &edit.area, error))
        return false;
    if (box_area(edit.area) == 0)
        return fail(error, "the rectangle is outside the part that --crop or --maze chose");
    if (!reserve(&game->undos, &game->undo_capacity, game->undo_count + 1, sizeof *game->undos,
                 error))
        return false;
    struct undo *undo = &game->undos[game->undo_count];
    undo->area = edit.area;
    if (!patch_save(&undo->patch, &editable->grid, maze_cells_in(editable, edit.area), error))
        return false;
    game->undo_count++;
    maze_edit(editable, edit);
    if (propagate(game, edit.area, error))
        return true;
    struct error ignored; /* The first failure is the one to report. */
    game_undo(game, &ignored);
    return false;
}

bool game_build(struct game *game, struct rectangle area, bool *built, struct error *error)
{
    refresh_occupied(game);
    if (!game_edit(game, (struct edit){area, false}, error))
        return false;
    *built = !game->edit_harmed;
    return *built || game_undo(game, error);
}

static bool add_named_place(struct game *game, struct place place, struct error *error)
{
    if (!reserve(&game->places, &game->place_capacity, game->place_count + 1, sizeof *game->places,
                 error))
        return false;
    char *text = new_string(error, "%s", place.text);
    if (!text)
        return false;
    struct hints hints = game->level->settings->hints;
    struct maze maze;
    hints.to = (struct places){&place, 1, 1};
    bool ok = document_reread(game->level->document, &game->level->reading, hints, &maze, error);
    if (ok) {
        game->places[game->place_count++] = (struct named_place){text, maze.goals};
        maze.goals = (struct ends){0};
    } else {
        free(text);
    }
    maze_destroy(&maze);
    return ok;
}

bool game_find(struct game *game, const struct place *place, struct ends *ends, struct error *error)
{
    if (place->kind == PLACE_POINT) {
        game->point = (struct end){0};
        *ends = (struct ends){&game->point, 1, 1};
        return level_point(game->level, place->exact, place->percents, &game->point.at, error);
    }
    size_t i = 0;
    while (i < game->place_count && strcmp(game->places[i].text, place->text) != 0)
        i++;
    if (i == game->place_count && !add_named_place(game, *place, error))
        return false;
    *ends = game->places[i].ends;
    return true;
}

struct point game_next(const struct game *game, struct point node)
{
    const struct field *field = field_repair_field(game->repair);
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
    game->occupied_is_stale |= moved;
    return moved;
}
