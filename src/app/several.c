#include "app/several.h"

#include "app/results.h"
#include "base/capture.h"
#include "output/collage.h"
#include "output/picture.h"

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

bool several_solve(const struct job *job, enum outcome *outcome, struct error *error)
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
