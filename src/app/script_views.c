#include "app/script_views.h"

#include "app/outputs.h"
#include "base/memory.h"
#include "base/words.h"
#include "output/json.h"

/* Only where a field alone decides the way can the routes share their tails. */
static bool trace_agents(const struct game *game, struct route *routes, struct error *error)
{
    const struct agents *agents = &game->agents;
    bool share_tails = !game->level->rules.topology && game->partial_routes.count == 0;
    struct points nodes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < agents->count; i++)
        ok = share_tails ? points_add(&nodes, agents->items[i].walker.node, error)
                         : agent_route(game, agents->items[i], &routes[i], error);
    ok = ok && (!share_tails || search_trace(game_field(game), nodes_of(nodes), routes, error));
    free(nodes.items);
    return ok;
}

bool record_moment(struct player *player, struct error *error)
{
    if (!player->animation || !animation_wants_moment(player->animation))
        return true;
    if (!game_prepare_view(&player->game, error))
        return false;
    struct scene scene = level_scene(&player->level);
    struct route *routes = allocate(player->game.agents.count, sizeof *routes, error);
    scene.view = VIEW_ROUTE;
    scene.routes = routes;
    scene.route_count = routes ? player->game.agents.count : 0;
    bool ok = routes && trace_agents(&player->game, routes, error) &&
              animation_add(player->animation, &scene, error);
    for (size_t i = 0; i < scene.route_count; i++)
        route_destroy(&routes[i]);
    free(routes);
    return ok;
}

/* A solution takes each agent for one who begins there. This gives it the agents' own routes. */
static bool follow_agents(const struct game *game, struct solution *solution, struct error *error)
{
    struct answers *answers = &solution->answers;
    struct scene *scene = &solution->report.scene;
    while (answers->route_count > 0)
        route_destroy(&answers->routes[--answers->route_count]);
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        struct route *route = &answers->routes[answers->route_count++];
        if (!agent_route(game, game->agents.items[i], route, error))
            return false;
        answer->route = route->found ? route : NULL;
        answer->status = STATUS_NO_PATH;
        if (!route->found)
            continue;
        answer->status = game->agents.items[i].partial.route ? STATUS_PARTIAL : STATUS_SOLVED;
        if (answer->status == STATUS_SOLVED)
            answer->goal = (struct end){.at = node_position(scene, route->to)};
    }
    scene->route_count = answers->route_count;
    return true;
}

bool write_solved_view(struct player *player, enum view view, enum format format, const char *path,
                       struct error *error)
{
    struct level *level = &player->level;
    struct settings settings = *level->settings;
    struct solution solution;
    if (!game_prepare_view(&player->game, error))
        return false;
    if (view_needs_route(view) && level->maze->starts.count == 0)
        return fail(error, "there is no agent to route; add one with `from X,Y`");
    settings.view = view;
    /* A view must agree with the game's field, so it keeps the same grid and the same nodes. */
    settings.exact_tile = true;
    level->ends_are_pinned = true;
    level->settings = &settings;
    bool ok = solution_make(&solution, level, &player->run->extras, format, error);
    if (ok && level->rules.topology && view_needs_route(view) && !settings.smooth)
        ok = follow_agents(&player->game, &solution, error);
    solution.report.name.file = player->run->inputs->maps.items[0];
    if (ok && path)
        ok = output_check(player->run->inputs, path, error) &&
             solution_save(&solution, path, format, player->console, error);
    else if (ok)
        ok = player->json ? json_add_rows(player->reply, &solution.report, error)
                          : view_write(player->reply, &solution.report, format, error);
    solution_destroy(&solution);
    level->settings = player->run->settings;
    level->ends_are_pinned = false;
    return ok;
}

bool do_print(struct player *player, const char *argument, struct error *error)
{
    int view;
    return word_choose(VIEW_NAMES, argument, "view", &view, error) &&
           write_solved_view(player, (enum view)view, FORMAT_TEXT, NULL, error);
}

bool do_draw(struct player *player, const char *argument, struct error *error)
{
    enum view view = player->level.settings->view;
    enum format format;
    if (!*argument)
        return fail(error, "draw needs a file's name, like `draw level.png`");
    return format_of_file(argument, &format, error) && view_check_format(view, format, error) &&
           write_solved_view(player, view, format, argument, error);
}
