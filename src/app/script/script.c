#include "app/script/script.h"

#include <stdlib.h>
#include <string.h>

#include "app/batch/outputs.h"
#include "app/parse.h"
#include "app/run.h"
#include "app/script/walking.h"
#include "app/solve/level.h"
#include "app/solve/smoothing.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/print.h"
#include "base/words.h"
#include "output/drawing/animation.h"
#include "output/text/json.h"

/* The places that a script names. */

/* The ends that a place like `S` or `top-left` names. Finding them reads the whole map again. */
struct named_place {
    char *text;
    struct ends ends;
};

/* Those that have been asked for. Starts zeroed. */
struct named_places {
    struct named_place *items;
    size_t count, capacity;
};

static const char BLANKS[] = " \t";

static bool add_named_place(struct named_places *known, const struct level *level,
                            struct place place, struct error *error)
{
    if (!reserve(&known->items, &known->capacity, known->count + 1, sizeof *known->items, error))
        return false;
    char *text = new_string(error, "%s", place.text);
    if (!text)
        return false;
    struct hints hints = level->settings->hints;
    struct maze maze;
    hints.to = (struct places){&place, 1, 1};
    bool ok = document_reread(level->document, &level->reading, hints, &maze, error);
    if (ok) {
        known->items[known->count++] = (struct named_place){text, maze.goals};
        maze.goals = (struct ends){0};
    } else {
        free(text);
    }
    maze_destroy(&maze);
    return ok;
}

static bool find_one(struct named_places *known, const struct level *level, const char *text,
                     struct ends *ends, struct error *error)
{
    struct place place;
    if (!parse_place(text, &place, error))
        return false;
    if (place.kind == PLACE_POINT) {
        struct end end = {0};
        return level_point(level, place.exact, place.percents, &end.at, error) &&
               ends_add(ends, end, error);
    }
    size_t i = 0;
    while (i < known->count && strcmp(known->items[i].text, text) != 0)
        i++;
    if (i == known->count && !add_named_place(known, level, place, error))
        return false;
    const struct ends *found = &known->items[i].ends;
    for (size_t end = 0; end < found->count; end++)
        if (!ends_add(ends, found->items[end], error))
            return false;
    return true;
}

/* Blanks beside a comma are within a point. */
static size_t length_of_place(const char *text)
{
    for (size_t length = 0;;) {
        length += strcspn(text + length, BLANKS);
        size_t next = length + strspn(text + length, BLANKS);
        if (!text[next] || (text[next] != ',' && (length == 0 || text[length - 1] != ',')))
            return length;
        length = next;
    }
}

/* Appends the ends of one place, or of several with blanks between them. */
static bool places_find(struct named_places *known, const struct level *level, const char *text,
                        struct ends *ends, struct error *error)
{
    /* The whole text comes first, since `3 4` is one point, and a name may have a blank. */
    if (find_one(known, level, text, ends, error))
        return true;
    if (!text[length_of_place(text)])
        return false;
    while (*text) {
        size_t length = length_of_place(text);
        char *place = new_string(error, "%.*s", (int)length, text);
        bool ok = place && find_one(known, level, place, ends, error);
        free(place);
        if (!ok)
            return false;
        text += length + strspn(text + length, BLANKS);
    }
    return true;
}

static void named_places_destroy(struct named_places *known)
{
    for (size_t i = 0; i < known->count; i++) {
        free(known->items[i].text);
        free(known->items[i].ends.items);
    }
    free(known->items);
    *known = (struct named_places){0};
}

/* A script that is being played, as its commands see it. */

struct player {
    const struct run *run;
    const struct console *console;
    bool json;
    struct document document;
    struct level level;
    struct game game;
    struct named_places places;
    struct ends found;           /* What the last command's places named. */
    struct animation *animation; /* NULL unless the output is an animation. */

    /* The answer being made. As text, one that says nothing else is its status. */
    FILE *reply;
    const char *status;
};

typedef bool script_command(struct player *player, const char *argument, struct error *error);

/* Sets `found`. */
static inline bool player_find(struct player *player, const char *places, struct error *error)
{
    player->found.count = 0;
    return places_find(&player->places, &player->level, places, &player->found, error);
}

/* The commands of a script that show the level, and its animation. */

script_command do_print, do_draw;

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

/* Adds the level as it now stands to the animation, if there is one. */
static bool record_moment(struct player *player, struct error *error)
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

/* Solves the level as it now stands for a view, and writes that to `path` or else the reply. */
static bool write_solved_view(struct player *player, enum view view, enum format format,
                              const char *path, struct error *error)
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

/* The commands of a script that ask the way or move the agents. */

script_command do_cost, do_next, do_route, do_tick, do_advance;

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

static bool parse_area(const struct player *player, const char *argument, struct rectangle *area,
                       struct error *error)
{
    struct typed_area typed;
    return parse_rectangle(argument, &typed, error) &&
           level_area(&player->level, typed, area, error);
}

static bool edit(struct player *player, const char *argument, bool open, struct error *error)
{
    struct edit edit = {.open = open};
    return parse_area(player, argument, &edit.area, error) &&
           game_edit(&player->game, edit, error) && record_moment(player, error);
}

static bool do_block(struct player *player, const char *argument, struct error *error)
{
    return edit(player, argument, false, error);
}

static bool do_open(struct player *player, const char *argument, struct error *error)
{
    return edit(player, argument, true, error);
}

static bool do_build(struct player *player, const char *argument, struct error *error)
{
    struct rectangle area;
    bool built;
    if (!parse_area(player, argument, &area, error) ||
        !game_build(&player->game, area, &built, error))
        return false;
    if (!built)
        player->status = "refused";
    return !built || record_moment(player, error);
}

static bool do_undo(struct player *player, const char *argument, struct error *error)
{
    if (*argument)
        return fail(error, "undo takes back one edit and has no argument");
    return game_undo(&player->game, error) && record_moment(player, error);
}

static bool do_price(struct player *player, const char *argument, struct error *error)
{
    size_t length = strlen(argument);
    while (length > 0 && !strchr(" \t", argument[length - 1]))
        length--;
    if (length == 0)
        return fail(error, "price needs a rectangle and a cost, like `price 4,2,3,3 5`");
    char *rectangle = new_string(error, "%.*s", (int)length - 1, argument);
    struct rectangle area;
    double price;
    bool ok = rectangle && parse_area(player, rectangle, &area, error) &&
              parse_number(argument + length, 1.0 / COST_SCALE, MAX_COST, &price, error);
    free(rectangle);
    return ok && game_price(&player->game, area, price, error) && record_moment(player, error);
}

typedef bool ends_user(struct game *game, const struct ends *ends, struct error *error);

static bool use_place(struct player *player, const char *argument, ends_user *use,
                      struct error *error)
{
    return player_find(player, argument, error) && use(&player->game, &player->found, error) &&
           record_moment(player, error);
}

static bool do_to(struct player *player, const char *argument, struct error *error)
{
    return use_place(player, argument, game_set_goals, error);
}

static bool do_from(struct player *player, const char *argument, struct error *error)
{
    return use_place(player, argument, game_add_agents, error);
}

static bool do_remove(struct player *player, const char *argument, struct error *error)
{
    return use_place(player, argument, game_remove_agents, error);
}

static const char *const COMMAND_NAMES[] = {"block",   "open",   "build", "price", "undo",  "to",
                                            "from",    "remove", "cost",  "next",  "route", "tick",
                                            "advance", "print",  "draw",  NULL};
static script_command *const COMMANDS[] = {
    do_block, do_open, do_build, do_price, do_undo,    do_to,    do_from, do_remove,
    do_cost,  do_next, do_route, do_tick,  do_advance, do_print, do_draw,
};

static void send_reply(const struct player *player, const char *command, const char *reply,
                       const struct error *failure)
{
    FILE *out = player->console->out;
    if (player->json) {
        fprintf(out, "{\"status\":\"%s\"", failure ? "error" : player->status);
        json_add_string(out, "command", command);
        if (failure)
            json_add_string(out, "message", failure->message);
        fprintf(out, "%s}", failure ? "" : reply);
    } else if (failure) {
        fputs("error: ", out);
        print_plain(out, failure->message);
    } else {
        fputs(*reply ? reply : player->status, out);
    }
    fputc('\n', out);
    fflush(out);
}

static bool run_command(struct player *player, char *line)
{
    char *argument = line + strcspn(line, " \t");
    if (*argument)
        *argument++ = '\0';
    argument += strspn(argument, " \t");

    struct capture reply;
    struct error error;
    int command;
    bool ok = capture_open(&reply, &error);
    player->reply = reply.stream;
    player->status = "ok";
    ok = ok && word_choose(COMMAND_NAMES, line, "command", &command, &error) &&
         COMMANDS[command](player, argument, &error) && capture_close(&reply, &error);
    send_reply(player, line, reply.text, ok ? NULL : &error);
    capture_destroy(&reply);
    return ok;
}

static bool write_animation(FILE *out, const void *animation, struct error *error)
{
    return animation_write_gif(out, animation, error);
}

static bool begin(struct player *player, const char *map, struct error *error)
{
    const struct settings *settings = player->run->settings;
    if ((settings->output && !output_check(player->run->inputs, settings->output, error)) ||
        !document_load(&player->document, map, settings, error))
        return false;
    if (player->document.page_count > 1)
        return fail(error, "--script runs on one page, and there are %zu; choose one with --page N",
                    player->document.page_count);
    if (!document_open_page(&player->document, error))
        return false;
    if (player->document.count > 1)
        return fail(error, "--script runs on one maze, and there are %zu; choose one with --maze N",
                    player->document.count);
    if (!level_load(&player->level, &player->document, 0, settings, error) ||
        !run_check_warnings(player->run, &player->document, &player->level.reading.notes, error) ||
        !game_create(&player->game, &player->level, error))
        return false;
    console_print_notes(player->console, whole_file(map), &player->level.reading.notes);
    if (!settings->output || settings->format != FORMAT_GIF)
        return true;
    player->animation = animation_create(error);
    return player->animation && record_moment(player, error);
}

static bool finish(struct player *player, struct error *error)
{
    const struct settings *settings = player->run->settings;
    if (!player->animation)
        return !settings->output ||
               write_solved_view(player, settings->view, settings->format, settings->output, error);
    animation_await_last(player->animation);
    return record_moment(player, error) &&
           outfile_write(settings->output, write_animation, player->animation,
                         player->console->guard, error);
}

enum outcome script_run(const struct run *run, const char *map, struct line_reader *script,
                        const struct console *console)
{
    struct player player = {.run = run, .console = console, .json = run->settings->json};
    struct error error;
    enum line_status status = LINE_END;
    bool all_succeeded = true, ok = begin(&player, map, &error);
    while (ok && !ferror(console->out) &&
           (status = line_reader_next(script, &error)) == LINE_READ) {
        char *line = line_reader_content(script);
        all_succeeded &= !*line || run_command(&player, line);
    }
    ok = ok && status != LINE_FAILED && finish(&player, &error);
    animation_destroy(player.animation);
    game_destroy(&player.game);
    named_places_destroy(&player.places);
    free(player.found.items);
    level_destroy(&player.level);
    document_destroy(&player.document);
    if (!ok)
        return job_fail(run, status == LINE_FAILED ? run->settings->script : map, console, &error);
    return all_succeeded ? OUTCOME_DONE : OUTCOME_FAILED;
}
