#include "app/job.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/outputs.h"
#include "app/results.h"
#include "app/several.h"
#include "output/picture.h"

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

static bool write_results(const struct job *job, struct solution *solution, struct error *error)
{
    const struct console *console = job->console;
    if (job->output && !(job_make_folder(job, error) &&
                         solution_save(solution, job->output, job->format, console, error)))
        return false;
    if (results_have_preview(job) &&
        !picture_write_terminal(console->out, &solution->report.scene, console->columns,
                                console->lines, error))
        return false;
    return results_print(job, console, &solution->report, error);
}

static enum outcome solve_one(const struct job *job)
{
    struct level level;
    struct solution solution = {0};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (level_load(&level, job->document, 0, job->run->settings, &error) &&
        job_solve(job, &level, &solution, &error) && write_results(job, &solution, &error))
        outcome = solution_outcome(&solution);
    else
        results_print_failure(job, job->console, &level.reading, &error);
    solution_destroy(&solution);
    level_destroy(&level);
    return outcome;
}

static bool solve_document(struct job job, enum outcome *outcome, struct error *error)
{
    const struct run *run = job.run;
    char *own_name = NULL;
    job.format = format_for(run->settings, job.document->picture != NULL);
    if (run->settings->output_dir) {
        own_name = output_name(run->settings, run->inputs, job.map, job.format, error);
        if (!own_name)
            return false;
    }
    job.output = own_name ? own_name : run->settings->output;
    bool ok = !job.output || output_check(run->inputs, job.output, error);
    if (ok && job.document->count > 1)
        ok = several_solve(&job, outcome, error);
    else if (ok)
        *outcome = solve_one(&job);
    free(own_name);
    return ok;
}

enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error)
{
    results_print_failure(&(struct job){.run = run, .map = map}, console, NULL, error);
    return OUTCOME_FAILED;
}

enum outcome job_run(const struct run *run, const char *map, const struct console *console)
{
    if (run->settings->skip_existing && has_output_already(run, map))
        return OUTCOME_SKIPPED;
    struct document document;
    struct job job = {.run = run, .map = map, .console = console, .document = &document};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    bool ok = document_load(&document, map, run->settings, &error) &&
              solve_document(job, &outcome, &error);
    document_destroy(&document);
    return ok ? outcome : job_fail(run, map, console, &error);
}
