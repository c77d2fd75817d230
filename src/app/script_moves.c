#include "app/script_moves.h"

#include "app/parse.h"
#include "app/script_views.h"
#include "app/smoothing.h"
#include "base/capture.h"
#include "base/print.h"
#include "output/json.h"

enum { MAX_TICKS = 1000000000 };

/* One who begins at a place. `partial` holds the route that it may be given. */
static bool make_agent(struct player *player, const char *place, struct agent *agent,
                       struct partial_routes *partial, struct error *error)
{
    const struct level *level = &player->level;
    struct point node;
    if (!player_find(player, place, error) ||
        level_locate(level, player->found.items->at, "point", &node, error) != LOCATED_ON_FLOOR)
        return false;
    *agent = (struct agent){.walker = walker_start(level->rules.topology, node)};
    return level->settings->nearest == NEAREST_OFF ||
           partial_routes_plan(partial, level, game_field(&player->game),
                               nodes_of(player->game.goals), (struct agents){agent, 1, 1}, error);
}

typedef bool question(struct player *player, struct agent agent, struct error *error);

/* Asks about a place, or else the first agent. If that has no way, the answer is "none". */
static bool ask(struct player *player, const char *place, question *answer, struct error *error)
{
    struct game *game = &player->game;
    if (!game_prepare(game, error))
        return false;
    if (!*place && game->agents.count == 0)
        return fail(error, "there is no agent; name a point, or add an agent with `from X,Y`");
    struct partial_routes partial = {0};
    struct agent agent = *place ? (struct agent){0} : game->agents.items[0];
    bool ok = !*place || make_agent(player, place, &agent, &partial, error);
    if (ok && agent_has_way(game, agent)) {
        player->status = agent.partial.route ? "partial" : "ok";
        ok = answer(player, agent, error);
    } else {
        player->status = "none";
    }
    partial_routes_destroy(&partial);
    return ok;
}

static void open_member(struct player *player, const char *key, bool is_list)
{
    if (player->json)
        fprintf(player->reply, ",\"%s\":%s", key, is_list ? "[" : "");
}

static void close_list(struct player *player)
{
    if (player->json)
        fputc(']', player->reply);
}

static void reply_node(struct player *player, const struct scene *scene, struct point node,
                       bool is_first)
{
    struct point_text at = level_text(&player->level, node_position(scene, node));
    if (player->json)
        fprintf(player->reply, "%s[%s]", is_first ? "" : ",", at.text);
    else
        fprintf(player->reply, "%s%s", is_first ? "" : " ", at.text);
}

static bool trace(struct player *player, struct agent agent, struct route *route,
                  struct error *error)
{
    if (!agent_route(&player->game, agent, route, error))
        return false;
    if (!player->level.settings->smooth)
        return true;
    struct route walk = *route;
    bool ok = level_smooth(&player->level, &walk, 1, route, error);
    route_destroy(&walk);
    return ok;
}

static bool answer_cost(struct player *player, struct agent agent, struct error *error)
{
    struct route route = {.cost = agent_cost(&player->game, agent)};
    bool ok = !player->level.settings->smooth || trace(player, agent, &route, error);
    if (player->json)
        json_add_number(player->reply, "cost", route.cost);
    else
        print_cost(player->reply, route.cost);
    route_destroy(&route);
    return ok;
}

static bool answer_next(struct player *player, struct agent agent, struct error *error)
{
    struct scene scene = level_scene(&player->level);
    (void)error;
    open_member(player, "next", false);
    reply_node(player, &scene, agent_next(&player->game, agent), true);
    return true;
}

static void write_route_event(FILE *out, size_t step, struct point_text at, const char *zone)
{
    fprintf(out, "; step %zu at %s: ", step, at.text);
    print_plain(out, zone);
}

static bool reply_route_events(struct player *player, const struct route *route,
                               struct error *error)
{
    struct report report = {.scene = level_scene(&player->level),
                            .layer = &player->run->extras.layer};
    struct answer answer = {.start.at = node_position(&report.scene, route->from),
                            .goal.at = node_position(&report.scene, route->to),
                            .route = route};
    report.scene.smoothed = player->level.settings->smooth;
    if (player->json)
        return json_add_events(player->reply, &report, &answer, error);
    return events_write(player->reply, &report, &answer, write_route_event, error);
}

static bool answer_route(struct player *player, struct agent agent, struct error *error)
{
    struct scene scene = level_scene(&player->level);
    struct route route = {0};
    bool ok = trace(player, agent, &route, error);
    open_member(player, "path", true);
    for (size_t i = 0; ok && i < route.count; i++)
        reply_node(player, &scene, route.nodes[i], i == 0);
    close_list(player);
    ok = ok && (!player->run->extras.layer.zones || reply_route_events(player, &route, error));
    route_destroy(&route);
    return ok;
}

bool do_cost(struct player *player, const char *argument, struct error *error)
{
    return ask(player, argument, answer_cost, error);
}

bool do_next(struct player *player, const char *argument, struct error *error)
{
    return ask(player, argument, answer_next, error);
}

bool do_route(struct player *player, const char *argument, struct error *error)
{
    return ask(player, argument, answer_route, error);
}

/* The events of a move are kept aside, since they follow the agents' points in the answer. */
struct move_events {
    const struct player *player;
    struct scene scene;
    struct capture text;
    size_t count;
};

static void write_move_event(void *context, const struct agent *agent, struct point from)
{
    struct move_events *events = context;
    const struct player *player = events->player;
    const struct layer *layer = &player->run->extras.layer;
    const struct scene *scene = &events->scene;
    struct point at = node_position(scene, agent->walker.node);
    uint32_t zone = zone_at(layer, scene->maze, at);
    if (zone == zone_at(layer, scene->maze, node_position(scene, from)))
        return;
    FILE *out = events->text.stream;
    size_t number = (size_t)(agent - player->game.agents.items);
    char colour[ZONE_NAME_SIZE];
    if (player->json) {
        fprintf(out, "%s{\"agent\":%zu,\"step\":%zu,\"at\":[%s]", events->count++ ? "," : "",
                number, agent->steps, scene_text(scene, at).text);
        json_add_string(out, "value", zone_name(layer, zone, colour));
        fputc('}', out);
    } else {
        fprintf(out, "; agent %zu at %s: ", number, scene_text(scene, at).text);
        print_plain(out, zone_name(layer, zone, colour));
    }
}

static bool reply_agents(struct player *player, struct move_events *events, struct error *error)
{
    const struct agents *agents = &player->game.agents;
    open_member(player, "agents", true);
    for (size_t i = 0; i < agents->count; i++)
        reply_node(player, &events->scene, agents->items[i].walker.node, i == 0);
    close_list(player);
    if (agents->count == 0)
        player->status = "none";
    if (!events->text.stream)
        return true;
    if (!capture_close(&events->text, error))
        return false;
    open_member(player, "events", true);
    fputs(events->text.text, player->reply);
    close_list(player);
    return true;
}

/* Makes the ticks, and then spends the cost if it is not NULL. */
static bool move_agents(struct player *player, int ticks, const double *cost, struct error *error)
{
    struct move_events events = {.player = player, .scene = level_scene(&player->level)};
    bool has_layer = player->run->extras.layer.zones != NULL;
    struct step_listener listener = {has_layer ? write_move_event : NULL, &events};
    bool ok =
        game_prepare(&player->game, error) && (!has_layer || capture_open(&events.text, error));
    while (ok && ticks-- > 0 && game_tick(&player->game, listener))
        ok = record_moment(player, error);
    if (ok && cost) {
        game_advance(&player->game, *cost, listener);
        ok = record_moment(player, error);
    }
    ok = ok && reply_agents(player, &events, error);
    capture_destroy(&events.text);
    return ok;
}

bool do_tick(struct player *player, const char *argument, struct error *error)
{
    int ticks = 1;
    return (!*argument || parse_count(argument, 0, MAX_TICKS, &ticks, error)) &&
           move_agents(player, ticks, NULL, error);
}

bool do_advance(struct player *player, const char *argument, struct error *error)
{
    double cost = 1;
    return (!*argument || parse_number(argument, 0, MAX_ADVANCE, &cost, error)) &&
           move_agents(player, 0, &cost, error);
}
