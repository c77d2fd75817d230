#include "app/script.h"

#include <string.h>

#include "app/game.h"
#include "app/outputs.h"
#include "app/parse.h"
#include "app/smoothing.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/print.h"
#include "base/words.h"
#include "output/animation.h"
#include "output/json.h"

enum { MAX_TICKS = 1000000000 };

struct player {
    const struct run *run;
    const struct console *console;
    bool json;
    struct document document;
    struct level level;
    struct game game;
    struct animation *animation; /* NULL unless the output is an animation. */

    /* The answer being made. As text, one that says nothing else is its status. */
    FILE *reply;
    const char *status;
};

static bool record_moment(struct player *player, struct error *error)
{
    const struct points *agents = &player->game.agents;
    if (!player->animation || !animation_wants_moment(player->animation))
        return true;
    struct scene scene = level_scene(&player->level);
    struct route *routes = allocate(agents->count, sizeof *routes, error);
    scene.view = VIEW_ROUTE;
    scene.routes = routes;
    scene.route_count = routes ? agents->count : 0;
    bool ok = routes &&
              search_trace(field_repair_field(player->game.repair),
                           (struct nodes){agents->items, agents->count}, routes, error) &&
              animation_add(player->animation, &scene, error);
    for (size_t i = 0; i < scene.route_count; i++)
        route_destroy(&routes[i]);
    free(routes);
    return ok;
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

static bool find_place(struct player *player, const char *argument, struct ends *ends,
                       struct error *error)
{
    struct place place;
    return parse_place(argument, &place, error) && game_find(&player->game, &place, ends, error);
}

typedef bool ends_user(struct game *game, const struct ends *ends, struct error *error);

static bool use_place(struct player *player, const char *argument, ends_user *use,
                      struct error *error)
{
    struct ends ends;
    return find_place(player, argument, &ends, error) && use(&player->game, &ends, error) &&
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

/* The node that a question is about. If it has no way to a goal, the answer is "none". */
static bool find_asked_node(struct player *player, const char *argument, struct point *node,
                            bool *has_way, struct error *error)
{
    struct ends ends = {0};
    bool ok = true;
    if (*argument)
        ok = find_place(player, argument, &ends, error) &&
             level_locate(&player->level, ends.items->at, "point", node, error) == LOCATED_ON_FLOOR;
    else if (player->game.agents.count > 0)
        *node = player->game.agents.items[0];
    else
        ok = fail(error, "there is no agent; name a point, or add an agent with `from X,Y`");
    *has_way = ok && field_get(field_repair_field(player->game.repair), *node) != UNREACHED;
    if (!*has_way)
        player->status = "none";
    return ok;
}

static void reply_nodes(struct player *player, const char *key, struct nodes nodes, bool is_list)
{
    struct scene scene = level_scene(&player->level);
    if (player->json)
        fprintf(player->reply, ",\"%s\":%s", key, is_list ? "[" : "");
    for (size_t i = 0; i < nodes.count; i++) {
        struct point at = node_position(&scene, nodes.items[i]);
        if (player->json)
            fprintf(player->reply, "%s[%s]", i ? "," : "", level_text(&player->level, at).text);
        else
            fprintf(player->reply, "%s%s", i ? " " : "", level_text(&player->level, at).text);
    }
    if (player->json && is_list)
        fputc(']', player->reply);
}

static bool trace(struct player *player, struct point node, struct route *route,
                  struct error *error)
{
    const struct field *field = field_repair_field(player->game.repair);
    if (!search_trace(field, (struct nodes){&node, 1}, route, error))
        return false;
    if (!player->level.settings->smooth)
        return true;
    struct route walk = *route;
    bool ok = level_smooth(&player->level, &walk, 1, route, error);
    route_destroy(&walk);
    return ok;
}

static bool do_cost(struct player *player, const char *argument, struct error *error)
{
    struct point node;
    bool has_way, ok = find_asked_node(player, argument, &node, &has_way, error);
    if (!has_way)
        return ok;
    struct route route = {.cost = field_value(field_repair_field(player->game.repair), node)};
    ok = !player->level.settings->smooth || trace(player, node, &route, error);
    if (player->json)
        json_add_number(player->reply, "cost", route.cost);
    else
        print_cost(player->reply, route.cost);
    route_destroy(&route);
    return ok;
}

static bool do_next(struct player *player, const char *argument, struct error *error)
{
    struct point node;
    bool has_way, ok = find_asked_node(player, argument, &node, &has_way, error);
    if (has_way) {
        node = game_next(&player->game, node);
        reply_nodes(player, "next", (struct nodes){&node, 1}, false);
    }
    return ok;
}

static bool do_route(struct player *player, const char *argument, struct error *error)
{
    struct point node;
    struct route route = {0};
    bool has_way, ok = find_asked_node(player, argument, &node, &has_way, error);
    if (has_way && (ok = trace(player, node, &route, error)))
        reply_nodes(player, "path", (struct nodes){route.nodes, route.count}, true);
    route_destroy(&route);
    return ok;
}

static bool do_tick(struct player *player, const char *argument, struct error *error)
{
    const struct points *agents = &player->game.agents;
    int ticks = 1;
    if (*argument && !parse_count(argument, 0, MAX_TICKS, &ticks, error))
        return false;
    while (ticks-- > 0 && game_tick(&player->game))
        if (!record_moment(player, error))
            return false;
    reply_nodes(player, "agents", (struct nodes){agents->items, agents->count}, true);
    if (agents->count == 0)
        player->status = "none";
    return true;
}

/* Solves the level as it now stands for a view, and writes that to `path` or else the reply. */
static bool write_solved_view(struct player *player, enum view view, enum format format,
                              const char *path, struct error *error)
{
    struct level *level = &player->level;
    struct settings settings = *level->settings;
    struct solution solution;
    if (view_needs_route(view) && level->maze->starts.count == 0)
        return fail(error, "there is no agent to route; add one with `from X,Y`");
    settings.view = view;
    /* A view must agree with the game's field, so it keeps the same grid and the same nodes. */
    settings.exact_tile = true;
    level->ends_are_pinned = true;
    level->settings = &settings;
    bool ok = solution_make(&solution, level, &player->run->extras, format, error);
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

static bool do_print(struct player *player, const char *argument, struct error *error)
{
    int view;
    return word_choose(VIEW_NAMES, argument, "view", &view, error) &&
           write_solved_view(player, (enum view)view, FORMAT_TEXT, NULL, error);
}

static bool do_draw(struct player *player, const char *argument, struct error *error)
{
    enum view view = player->level.settings->view;
    enum format format;
    if (!*argument)
        return fail(error, "draw needs a file's name, like `draw level.png`");
    return format_of_file(argument, &format, error) && view_check_format(view, format, error) &&
           write_solved_view(player, view, format, argument, error);
}

static const char *const COMMAND_NAMES[] = {"block", "open", "build", "undo",  "to",
                                            "from",  "cost", "next",  "route", "tick",
                                            "print", "draw", NULL};
static bool (*const COMMANDS[])(struct player *, const char *, struct error *) = {
    do_block, do_open, do_build, do_undo, do_to,    do_from,
    do_cost,  do_next, do_route, do_tick, do_print, do_draw,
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
    level_destroy(&player.level);
    document_destroy(&player.document);
    if (!ok)
        return job_fail(run, status == LINE_FAILED ? run->settings->script : map, console, &error);
    return all_succeeded ? OUTCOME_DONE : OUTCOME_FAILED;
}
