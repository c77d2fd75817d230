#include "app/results.h"

#include <stdlib.h>
#include <string.h>

#include "app/solve/document.h"
#include "base/capture.h"
#include "base/print.h"
#include "base/words.h"
#include "grid/input/hints.h"
#include "output/text/json.h"
#include "output/text/route_text.h"

/* Whole commands for a picture that was refused, ready to paste into a shell. */

/* No shell gives these a meaning, wherever they stand in an argument. */
static const char PLAIN_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";

/* The command is for one map, and its ends choose the maze. */
static const char *const DROPPED_OPTIONS[] = {"report", "files-from", "skip-existing",
                                              "maze",   "page",       NULL};

/* Whether a terminal can show the text as it is. */
static bool is_printable(const char *text)
{
    struct capture shown;
    struct error ignored; /* Escaping is right for any text. */
    bool ok = capture_open(&shown, &ignored);
    if (ok)
        print_plain(shown.stream, text);
    ok = ok && capture_close(&shown, &ignored) && strcmp(shown.text, text) == 0;
    capture_destroy(&shown);
    return ok;
}

static void print_quoted(FILE *out, const char *text)
{
    if (*text && !text[strspn(text, PLAIN_CHARACTERS)]) {
        fputs(text, out);
        return;
    }
    bool needs_escapes = !is_printable(text);
    fputs(needs_escapes ? "$'" : "'", out);
    for (; *text; text++) {
        if (needs_escapes && !strchr(PLAIN_CHARACTERS, *text))
            fprintf(out, "\\%03o", (unsigned char)*text);
        else if (*text == '\'')
            fputs("'\\''", out);
        else
            fputc(*text, out);
    }
    fputc('\'', out);
}

static void print_command(FILE *out, const struct settings *settings, struct maze_name name,
                          const struct point ends[2])
{
    const char *map = name.file;
    bool looks_like_option = map[0] == '-' && map[1];
    fputs(looks_like_option ? "clew ./" : "clew ", out);
    print_quoted(out, map);
    if (name.page > 0 && !name.is_only_page)
        fprintf(out, " --page %d", name.page);
    for (size_t i = 0; i < settings->typed.count; i++) {
        const struct typed_option *option = &settings->typed.items[i];
        if (word_index(DROPPED_OPTIONS, option->name) >= 0)
            continue;
        fprintf(out, " --%s", option->name);
        if (option->value) {
            fputc(option->is_joined ? '=' : ' ', out);
            print_quoted(out, option->value);
        }
    }
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(&settings->hints, role) && end_places(&settings->hints, role)->count == 0)
            fprintf(out, " %s %d,%d", END_OPTIONS[role], ends[role].x, ends[role].y);
}

/* Makes a command for each likely pair of ends, with the user's other options, and returns how
 * many. The caller frees them. Without memory there are fewer. */
static size_t suggest_commands(char *commands[MAX_LIKELY_PAIRS], const struct settings *settings,
                               struct maze_name name, const struct end_clues *clues)
{
    size_t count = 0;
    for (int i = 0; i < clues->pair_count; i++) {
        struct capture command;
        struct error ignored; /* The refusal itself is the error to report. */
        bool ok = capture_open(&command, &ignored);
        if (ok)
            print_command(command.stream, settings, name, clues->pairs[i]);
        ok = ok && capture_close(&command, &ignored);
        if (ok && (count == 0 || strcmp(commands[0], command.text) != 0))
            commands[count++] = command.text;
        else
            capture_destroy(&command);
    }
    return count;
}

static bool is_summary(const struct job *job)
{
    return job->run->settings->view == VIEW_ROUTE && job->document->picture &&
           job->format == FORMAT_TEXT;
}

static bool has_several_mazes(const struct job *job)
{
    return job->document && job->document->count > 1;
}

/* Whether other maps or pages share the console. */
static bool is_one_of_many(const struct job *job)
{
    return job->run->inputs->many || (job->document && job->document->page_count > 1);
}

bool results_have_preview(const struct job *job)
{
    if (job->output || job->run->settings->json || is_one_of_many(job))
        return false;
    return is_summary(job) && job->console->colour && job->console->terminal.columns > 0;
}

static bool print_summary(const struct job *job, const struct console *console,
                          const struct report *report, struct error *error)
{
    const struct settings *settings = job->run->settings;
    if (console->verbosity == QUIET || (!settings->output && !settings->output_dir))
        return true;
    if (view_needs_route(report->scene.view))
        return write_summary(console->out, report, error);
    if (!is_one_of_many(job) || (job->format == FORMAT_PDF && settings->output))
        return true;
    print_maze_name(console->out, report->name);
    fprintf(console->out, ": %s written to ", VIEW_NAMES[report->scene.view]);
    print_plain(console->out, report->output);
    fputc('\n', console->out);
    return true;
}

static bool write_named_lines(FILE *out, const struct report *report, struct error *error)
{
    struct capture view;
    bool ok = capture_open(&view, error) && view_write(view.stream, report, FORMAT_TEXT, error) &&
              capture_close(&view, error);
    for (const char *line = view.text, *end; ok && (end = strchr(line, '\n')); line = end + 1) {
        print_maze_name(out, report->name);
        fputs(": ", out);
        fwrite(line, 1, (size_t)(end + 1 - line), out);
    }
    capture_destroy(&view);
    return ok;
}

bool results_write_view(FILE *out, const struct job *job, const struct report *report,
                        struct error *error)
{
    bool is_shared = has_several_mazes(job) || (is_one_of_many(job) && !job->output);
    bool has_own_lines = is_summary(job) || view_is_line(report->scene.view);
    /* A person needs each line's name, and a script that reads a pipe does not expect it. */
    bool is_seen = !job->output && job->console->terminal.columns > 0;
    if (is_shared && is_seen && job->format == FORMAT_TEXT && view_is_line(report->scene.view))
        return write_named_lines(out, report, error);
    if (is_shared && job->format == FORMAT_TEXT && !has_own_lines) {
        fputs("==> ", out);
        print_maze_name(out, report->name);
        fputs(" <==\n", out);
    }
    return view_write(out, report, job->format, error);
}

bool results_print(const struct job *job, const struct console *console, struct report *report,
                   struct error *error)
{
    if (job->run->settings->json)
        return json_write_report(console->out, report, error);
    if (job->output)
        return print_summary(job, console, report, error);
    report->scene.colour = console->colour;
    return results_write_view(console->out, job, report, error);
}

/* Keeps a failure's place among the results of other mazes. */
static void print_placeholder(const struct job *job, const struct console *console,
                              struct maze_name name, const char *word)
{
    const struct settings *settings = job->run->settings;
    bool is_among_others = is_one_of_many(job) || (name.maze > 0 && has_several_mazes(job));
    bool to_file = settings->output || settings->output_dir;
    if (!is_among_others || (!to_file && settings->format != FORMAT_TEXT))
        return;
    if (!to_file && view_is_line(settings->view) && console->terminal.columns == 0) {
        fprintf(console->out, "%s\n", word);
    } else if (console->verbosity > QUIET) {
        print_maze_name(console->out, name);
        fprintf(console->out, ": %s\n", word);
    }
}

static const struct image *shown_picture(const struct document *document)
{
    return document && !document->file.contents.is_private ? document->picture : NULL;
}

void results_print_failure(const struct job *job, const struct console *console,
                           const struct reading *reading, const struct error *error)
{
    const struct settings *settings = job->run->settings;
    struct maze_name name = whole_file(job->map);
    if (job->document)
        name = document_name(job->document, job->map, reading ? reading->number : 0);
    const struct notes *notes = reading ? &reading->notes : NULL;
    char *commands[MAX_LIKELY_PAIRS];
    size_t count = reading ? suggest_commands(commands, settings, name, &reading->clues) : 0;
    review_add_failure(console->review, name, STATUS_ERROR, error->message, notes,
                       shown_picture(job->document));
    console_print_error(console, name, error->message);
    for (size_t i = 0; i < count; i++)
        fprintf(console->messages, "%s  %s\n", i ? "" : "Try:\n", commands[i]);
    if (settings->json)
        json_write_failure(console->out, name, error->message, notes, commands, count);
    else
        print_placeholder(job, console, name, "error");
    while (count > 0)
        free(commands[--count]);
}

void results_print_empty_page(const struct job *job)
{
    const struct console *console = job->console;
    struct maze_name name = document_name(job->document, job->map, 0);
    struct error cause;
    error_set(&cause, "found no maze, so skipped the page; --page %d says more", name.page);
    review_add_failure(console->review, name, STATUS_SKIPPED, cause.message, NULL,
                       job->document->picture);
    if (console->verbosity > QUIET)
        console_print_error(console, name, cause.message);
    if (job->run->settings->json)
        json_write_skipped(console->out, name, cause.message);
    else
        print_placeholder(job, console, name, "skipped");
}
