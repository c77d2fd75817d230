#include "app/job.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/outputs.h"
#include "base/path.h"
#include "base/print.h"
#include "output/json.h"
#include "output/picture.h"
#include "output/route_text.h"

enum {
    MAX_MESSAGES = 10,   /* About routes, for one map. The records have them all. */
    CELLS_PER_QUERY = 64 /* An answer takes the memory of some hundreds of cells. */
};

static bool load_queries(struct run *run, struct error *error)
{
    struct line_reader reader;
    uint64_t max_queries = run->settings->hints.max_cells / CELLS_PER_QUERY + CELLS_PER_QUERY;
    bool ok = line_reader_open(&reader, run->settings->queries, error) &&
              queries_read(&reader, max_queries, &run->extras.queries, error);
    line_reader_close(&reader);
    return ok;
}

bool run_prepare(struct run *run, struct error *error)
{
    const struct settings *settings = run->settings;
    const char *failed = NULL;
    if (settings->queries && !load_queries(run, error))
        failed = settings->queries;
    else if (settings->layer && !layer_load(&run->extras.layer, settings, error))
        failed = settings->layer;
    if (failed)
        error_add_context(error, failed);
    return !failed;
}

void run_destroy(struct run *run)
{
    free(run->extras.queries.items);
    layer_destroy(&run->extras.layer);
}

static enum format format_for(const struct settings *settings, bool is_picture)
{
    if (settings->format_known)
        return settings->format;
    bool to_file = settings->output || settings->output_dir;
    if (to_file && is_picture && view_has_format(settings->view, FORMAT_PNG))
        return FORMAT_PNG;
    return FORMAT_TEXT;
}

/* A map's output format is not known until it is read, so either counts. */
static bool has_output_already(const struct run *run, const char *map)
{
    const struct settings *settings = run->settings;
    bool exists = false;
    for (int is_picture = 0; is_picture < 2 && !exists; is_picture++) {
        struct error ignored; /* The job will meet it again. */
        char *name =
            output_name(settings, run->inputs, map, format_for(settings, is_picture), &ignored);
        exists = name && access(name, F_OK) == 0 && !file_set_has(run->inputs->files, name);
        free(name);
    }
    return exists;
}

static void print_failed_routes(const struct console *console, const struct report *report)
{
    size_t failed = 0;
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct answer *answer = &report->answers[i];
        bool wanted = console->verbosity > QUIET || answer->status == STATUS_ERROR;
        if (answer->message && wanted && ++failed <= MAX_MESSAGES)
            console_print_error(console, report->name, answer->message);
    }
    if (failed > MAX_MESSAGES) {
        struct error rest;
        error_set(&rest, "and %zu more like these; --json lists them", failed - MAX_MESSAGES);
        console_print_error(console, report->name, rest.message);
    }
}

static bool print_summary(const struct run *run, const struct console *console,
                          const struct report *report, struct error *error)
{
    if (console->verbosity == QUIET)
        return true;
    if (view_needs_route(report->scene.view))
        return write_summary(console->out, report, error);
    if (!run->inputs->many)
        return true;
    print_plain(console->out, report->name);
    fprintf(console->out, ": %s written to ", VIEW_NAMES[report->scene.view]);
    print_plain(console->out, report->output);
    fputc('\n', console->out);
    return true;
}

static bool print_view(const struct run *run, const struct console *console, struct report *report,
                       enum format format, struct error *error)
{
    struct scene *scene = &report->scene;
    bool is_summary = scene->view == VIEW_ROUTE && scene->picture && format == FORMAT_TEXT;
    scene->colour = console->colour;
    if (run->inputs->many && !is_summary && !view_is_line(scene->view)) {
        fputs("==> ", console->out);
        print_plain(console->out, report->name);
        fputs(" <==\n", console->out);
    }
    bool is_colour_terminal = console->colour && console->columns > 0;
    bool shows_picture = is_summary && !run->inputs->many && is_colour_terminal;
    if (shows_picture &&
        !picture_write_terminal(console->out, scene, console->columns, console->lines, error))
        return false;
    return view_write(console->out, report, format, error);
}

static bool write_results(const struct run *run, const struct console *console,
                          struct solution *solution, enum format format, struct error *error)
{
    const struct settings *settings = run->settings;
    struct report *report = &solution->report;
    const char *output = report->output;
    if (settings->output_dir && !make_folders(output, folder_length(output), error))
        return false;
    if (output && !solution_save(solution, output, format, console, error))
        return false;
    if (settings->json)
        return json_write_report(console->out, report, error);
    if (output)
        return print_summary(run, console, report, error);
    return print_view(run, console, report, format, error);
}

static bool solve(const struct run *run, const char *map, const struct console *console,
                  struct level *level, enum outcome *outcome, struct error *error)
{
    const struct settings *settings = run->settings;
    enum format format = format_for(settings, level->document.picture.pixels != NULL);
    char *own_name = NULL;
    if (settings->output_dir) {
        own_name = output_name(settings, run->inputs, map, format, error);
        if (!own_name)
            return false;
    }
    const char *output = own_name ? own_name : settings->output;

    struct solution solution = {0};
    bool ok = (!output || output_check(run->inputs, output, error)) &&
              solution_make(&solution, level, &run->extras, format, error);
    console_print_notes(console, map, &level->document.notes);
    if (ok) {
        solution.report.name = map;
        solution.report.output = output;
        print_failed_routes(console, &solution.report);
        ok = write_results(run, console, &solution, format, error);
        *outcome = solution_outcome(&solution);
    }
    solution_destroy(&solution);
    free(own_name);
    return ok;
}

enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error)
{
    const struct settings *settings = run->settings;
    console_print_error(console, map, error->message);
    if (settings->json) {
        json_write_failure(console->out, map, error->message);
    } else if (run->inputs->many && !settings->output_dir && view_is_line(settings->view)) {
        fputs("error\n", console->out);
    } else if (run->inputs->many && console->verbosity > QUIET) {
        print_plain(console->out, map);
        fputs(": error\n", console->out);
    }
    return OUTCOME_FAILED;
}

enum outcome job_run(const struct run *run, const char *map, const struct console *console)
{
    if (run->settings->skip_existing && has_output_already(run, map))
        return OUTCOME_SKIPPED;
    struct level level;
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    bool ok = level_load(&level, map, run->settings, &error) &&
              solve(run, map, console, &level, &outcome, &error);
    level_destroy(&level);
    return ok ? outcome : job_fail(run, map, console, &error);
}
