#include "app/job.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/batch/book.h"
#include "app/batch/outputs.h"
#include "app/results.h"
#include "base/capture.h"
#include "output/drawing/collage.h"
#include "output/drawing/picture.h"

/* One output for several mazes of one input: a picture with all the routes, or their views one
 * after another. */

struct several {
    const struct job *job;
    bool is_drawn;   /* The output is a picture. */
    bool is_preview; /* The terminal gets a picture above the summaries. */
    struct collage collage;
    struct capture view;    /* The output, if it is a file of text. */
    struct capture results; /* For the console. They wait until the output is written. */
    size_t views;           /* How many mazes have been added to the output. */
};

static bool check_output(const struct job *job, struct error *error)
{
    const struct settings *settings = job->run->settings;
    const struct document *document = job->document;
    enum view view = settings->view;
    bool is_picture = document->picture != NULL;
    if (settings->queries && is_picture)
        return fail(error,
                    "--queries needs one maze, and the picture has %zu; choose one with --maze N, "
                    "or take it whole with --as map",
                    document->count);
    bool is_table_of_routes = job->format == FORMAT_CSV && view_needs_route(view);
    bool is_collage = format_is_picture(job->format) && is_picture && collage_can_show(view);
    if (job->format == FORMAT_TEXT || is_table_of_routes || is_collage)
        return true;
    return fail(error,
                "--print %s as %s shows one maze, and the %s has %zu; choose one with --maze N",
                VIEW_NAMES[view], FORMAT_NAMES[job->format], is_picture ? "picture" : "text",
                document->count);
}

static bool add_results(struct several *several, const struct console *console,
                        struct report *report, struct error *error)
{
    const struct job *job = several->job;
    report->continues = several->views++ > 0;
    review_add_routes(console->review, report);
    if ((several->is_drawn || several->is_preview) &&
        !collage_add(&several->collage, &report->scene, error))
        return false;
    if (job->output && !several->is_drawn &&
        !results_write_view(several->view.stream, job, report, error))
        return false;
    bool has_only_picture = several->is_drawn && !job->output;
    return has_only_picture || results_print(job, console, report, error);
}

static void add_failure(struct several *several, const struct console *console,
                        const struct reading *reading, const struct error *cause)
{
    const struct job *job = several->job;
    results_print_failure(job, console, reading, cause);
    if (job->output && job->format == FORMAT_TEXT && view_is_line(job->run->settings->view))
        fputs("error\n", several->view.stream);
}

static bool solve_maze(struct several *several, size_t index, enum outcome *outcome,
                       struct error *error)
{
    const struct job *job = several->job;
    struct console console = *job->console;
    struct level level;
    struct solution solution = {0};
    struct error cause;
    bool ok = true;
    if (job->output || several->is_preview)
        console.out = several->results.stream;
    if (level_load(&level, job->document, index, job->run->settings, &cause) &&
        job_solve(job, &level, &solution, &cause)) {
        *outcome = solution_outcome(&solution);
        ok = add_results(several, &console, &solution.report, error);
    } else {
        *outcome = OUTCOME_FAILED;
        add_failure(several, &console, &level.reading, &cause);
    }
    solution_destroy(&solution);
    level_destroy(&level);
    return ok;
}

static bool write_output(FILE *out, const void *context, struct error *error)
{
    const struct several *several = context;
    if (several->is_drawn)
        return view_write(out, &(struct report){.scene = several->collage.scene},
                          several->job->format, error);
    fwrite(several->view.text, 1, several->view.size, out);
    return true;
}

static bool finish_output(const struct several *several, struct error *error)
{
    const struct job *job = several->job;
    const struct console *console = job->console;
    if (several->views == 0)
        return true;
    if (job->output)
        return job_save(job, write_output, several, error);
    if (several->is_preview)
        return terminal_show(console->out, &several->collage.scene, console->terminal, error);
    return !several->is_drawn || write_output(console->out, several, error);
}

static struct point room_for(const struct several *several)
{
    const struct job *job = several->job;
    if (several->is_preview)
        return terminal_room(job->console->terminal);
    if (job->format == FORMAT_GIF)
        return picture_gif_room(job->run->settings->scale);
    return (struct point){0, 0};
}

/* Solves each chosen maze of the document, and writes the view to `output` or else the console. A
 * maze that fails gets its message and its record, and the others go on. Fails only if that one
 * output cannot be made. */
static bool several_solve(const struct job *job, enum outcome *outcome, struct error *error)
{
    struct several several = {.job = job,
                              .is_drawn = format_is_picture(job->format),
                              .is_preview = results_have_preview(job)};
    several.collage.room = room_for(&several);
    bool ok = check_output(job, error) && capture_open(&several.view, error) &&
              capture_open(&several.results, error);
    *outcome = OUTCOME_DONE;
    for (size_t i = 0; ok && i < job->document->count; i++) {
        enum outcome own;
        ok = solve_maze(&several, i, &own, error);
        if (own > *outcome)
            *outcome = own;
    }
    ok = ok && capture_close(&several.view, error) && capture_close(&several.results, error) &&
         finish_output(&several, error);
    if (ok)
        fwrite(several.results.text, 1, several.results.size, job->console->out);
    capture_destroy(&several.view);
    capture_destroy(&several.results);
    collage_destroy(&several.collage);
    return ok;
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
static bool has_output_already(const struct job *job)
{
    const struct run *run = job->run;
    bool exists = false;
    for (int is_picture = 0; is_picture < 2 && !exists; is_picture++) {
        struct error ignored; /* The job will meet it again. */
        enum format format = format_for(run->settings, is_picture);
        char *name = job->document
                         ? page_output_name(job, format, &ignored)
                         : output_name(run->settings, run->inputs, job->map, format, &ignored);
        exists = name && access(name, F_OK) == 0 && !file_set_has(run->inputs->files, name);
        free(name);
    }
    return exists;
}

static bool write_results(const struct job *job, struct solution *solution, struct error *error)
{
    const struct console *console = job->console;
    if (job->output && !(job_make_folder(job, error) &&
                         solution_save(solution, job->output, job->format, console, error)))
        return false;
    if (results_have_preview(job) &&
        !terminal_show(console->out, &solution->report.scene, console->terminal, error))
        return false;
    if (!results_print(job, console, &solution->report, error))
        return false;
    review_add_routes(console->review, &solution->report);
    return true;
}

static bool write_bare_page(FILE *out, const void *context, struct error *error)
{
    const struct job *job = context;
    const struct image *picture = job->document->picture;
    struct maze maze;
    bool ok = maze_create(&maze, picture->width, picture->height, error);
    struct scene scene = {.maze = &maze,
                          .source = &maze,
                          .picture = picture,
                          .scale = 1,
                          .max_cells = UINT64_MAX,
                          .paper = document_paper(job->document, job->run->settings)};
    ok = ok && picture_write_page(out, &scene, error);
    maze_destroy(&maze);
    return ok;
}

/* A page of a book stays in it, whether or not it could be solved. */
static bool keep_page(const struct job *job, off_t size_before, struct error *error)
{
    FILE *book = job->console->book;
    if (!book || ftello(book) != size_before || !job->document->picture ||
        job->document->page_count == 1)
        return true;
    return book_add(book, write_bare_page, job, error);
}

static enum outcome solve_one(const struct job *job)
{
    struct level level;
    struct solution solution = {0};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (level_load(&level, job->document, 0, job->run->settings, &error) &&
        job_solve(job, &level, &solution, &error) && write_results(job, &solution, &error)) {
        outcome = solution_outcome(&solution);
    } else if (level.reading.clues.shows_no_maze && job->document->page_count > 1 &&
               !job->run->settings->strict) {
        results_print_empty_page(job);
        outcome = OUTCOME_SKIPPED;
    } else {
        results_print_failure(job, job->console, &level.reading, &error);
    }
    solution_destroy(&solution);
    level_destroy(&level);
    return outcome;
}

static bool solve_page(struct job job, enum outcome *outcome, struct error *error)
{
    const struct run *run = job.run;
    char *own_name = NULL;
    job.format = format_for(run->settings, job.document->picture != NULL);
    off_t size_of_book = job.console->book ? ftello(job.console->book) : 0;
    if (run->settings->output_dir || run->settings->output || job.console->book) {
        job.output = own_name = page_output_name(&job, job.format, error);
        if (!own_name)
            return false;
    }
    bool ok = !job.output || output_check(run->inputs, job.output, error);
    if (ok && job.document->count > 1)
        ok = several_solve(&job, outcome, error);
    else if (ok)
        *outcome = solve_one(&job);
    free(own_name);
    return ok && keep_page(&job, size_of_book, error);
}

static enum outcome run_page(const struct job *job, struct document *document)
{
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (document_open_page(document, &error) && solve_page(*job, &outcome, &error))
        return outcome;
    results_print_failure(job, job->console, NULL, &error);
    return OUTCOME_FAILED;
}

/* A copy of a job that only adds its rows to the report. Must stay where it is. */
struct silent_job {
    struct job job;
    struct run run;
    struct settings settings;
    struct console console;
    struct capture discarded;
};

/* The caller destroys `discarded`. */
static bool silence(struct silent_job *silent, const struct job *job, struct error *error)
{
    *silent = (struct silent_job){*job, *job->run, *job->run->settings, *job->console, {0}};
    silent->job.run = &silent->run;
    silent->job.console = &silent->console;
    silent->run.settings = &silent->settings;
    silent->settings.output = silent->settings.output_dir = NULL;
    silent->settings.format = FORMAT_TEXT;
    silent->settings.view = VIEW_ROUTE;
    silent->console.terminal = (struct terminal){0};
    silent->console.book = NULL;
    bool ok = capture_open(&silent->discarded, error);
    silent->console.out = silent->console.messages = silent->discarded.stream;
    return ok;
}

/* A report has to be whole, so a page whose output exists is solved for its rows alone. */
static bool review_page(const struct job *job, struct document *document, struct error *error)
{
    struct silent_job silent;
    if (!silence(&silent, job, error))
        return false;
    run_page(&silent.job, document);
    capture_destroy(&silent.discarded);
    return true;
}

static void warn_of_names(const struct job *job)
{
    struct error warning;
    if (!job->run->settings->output || job->document->page_count == 1 ||
        job->console->verbosity == QUIET || job->console->book)
        return;
    char *name = page_output_name(job, job->format, &warning);
    if (name) {
        error_set(&warning,
                  "each of the %zu pages gets its own file, like %s; --page N chooses one",
                  job->document->page_count, name);
        console_print_error(job->console, whole_file(job->map), warning.message);
    }
    free(name);
}

/* The outcome is the worst of the pages that have a maze. */
static bool run_pages(const struct job *job, struct document *document, enum outcome *outcome,
                      struct error *error)
{
    size_t empty = 0, existing = 0;
    warn_of_names(job);
    *outcome = OUTCOME_DONE;
    for (size_t i = 0; i < document->page_count; i++) {
        document->page = document->first_page + i;
        if (job->run->settings->skip_existing && has_output_already(job)) {
            if (job->console->review && !review_page(job, document, error))
                return false;
            existing++;
            continue;
        }
        enum outcome own = run_page(job, document);
        if (own == OUTCOME_SKIPPED)
            empty++;
        else if (own > *outcome)
            *outcome = own;
        if (document->page_count > 1 && fflush(job->console->out) != 0)
            break;
    }
    if (existing == document->page_count)
        *outcome = OUTCOME_SKIPPED;
    return empty < document->page_count ||
           fail(error, "found no maze on any of the %zu pages", empty);
}

/* With -O, each map has its own PDF. */
static bool run_into_book(const struct job *job, struct document *document, enum outcome *outcome,
                          struct error *error)
{
    struct console console = *job->console;
    struct job own = *job;
    char *name = page_output_name(job, FORMAT_PDF, error);
    own.console = &console;
    bool ok = name && (console.book = book_open(error)) &&
              run_pages(&own, document, outcome, error) &&
              book_save(console.book, name, &console, error);
    if (console.book)
        fclose(console.book);
    free(name);
    return ok;
}

enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error)
{
    results_print_failure(&(struct job){.run = run, .map = map}, console, NULL, error);
    return OUTCOME_FAILED;
}

static enum outcome run_map(const struct run *run, const char *map, const struct console *console)
{
    bool may_skip = run->settings->skip_existing && !console->review;
    if (may_skip && has_output_already(&(struct job){.run = run, .map = map}))
        return OUTCOME_SKIPPED;
    struct document document;
    struct job job = {.run = run, .map = map, .console = console, .document = &document};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    bool ok =
        document_load(&document, map, run->settings, &error) && pages_check_output(&job, &error);
    bool has_own_book = run->settings->format == FORMAT_PDF && run->settings->output_dir;
    ok = ok && (has_own_book ? run_into_book : run_pages)(&job, &document, &outcome, &error);
    document_destroy(&document);
    return ok ? outcome : job_fail(run, map, console, &error);
}

static enum outcome run_and_review(const struct run *run, const char *map,
                                   const struct console *console)
{
    if (!console->review || view_needs_route(run->settings->view))
        return run_map(run, map, console);
    /* A new maze is shown without its route, and solved a second time for the report. */
    struct silent_job silent;
    struct error error;
    if (!silence(&silent, &(struct job){.run = run, .console = console}, &error))
        return job_fail(run, map, console, &error);
    silent.settings.hints.needs_start = silent.settings.hints.needs_goal = true;
    run_map(&silent.run, map, &silent.console);
    capture_destroy(&silent.discarded);
    return run_map(run, map, console);
}

enum outcome job_run(const struct run *run, size_t index, const struct console *console)
{
    struct settings settings = *run->settings;
    struct run own = *run;
    own.settings = &settings;
    settings.recipe.seed += index;
    settings.number = (int)index + 1;
    return run_and_review(&own, run->inputs->maps.items[index], console);
}
