#include "app/script.h"

#include <stdlib.h>
#include <string.h>

#include "app/outputs.h"
#include "app/parse.h"
#include "app/script_moves.h"
#include "app/script_views.h"
#include "base/capture.h"
#include "base/print.h"
#include "base/words.h"
#include "output/json.h"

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
