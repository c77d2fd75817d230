#include "app/results.h"

#include <stdlib.h>
#include <string.h>

#include "app/suggest.h"
#include "base/print.h"
#include "output/json.h"
#include "output/route_text.h"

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
