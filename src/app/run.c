#include "app/run.h"

#include <stdlib.h>
#include <string.h>

#include "app/batch/book.h"
#include "base/path.h"

enum { MAX_MESSAGES = 10 };    /* About routes, for one map. The records have them all. */
enum { CELLS_PER_QUERY = 64 }; /* An answer takes the memory of some hundreds of cells. */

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

static bool has_note(const struct notes *notes, const char *text)
{
    for (struct note note = {0}; notes_next(notes, &note);)
        if (strcmp(note.text, text) == 0)
            return true;
    return false;
}

static void keep_common_words(struct missing_words *missing, const struct notes *notes)
{
    pthread_mutex_lock(&missing->lock);
    if (!missing->has_maps || missing->notes.count > 0) {
        struct notes common = {0};
        for (struct note note = {0}; notes_next(notes, &note);)
            if (note.level == NOTE_MISSING &&
                (!missing->has_maps || has_note(&missing->notes, note.text)))
                notes_add(&common, note.level, "", "%s", note.text);
        missing->notes = common;
    }
    missing->has_maps = true;
    pthread_mutex_unlock(&missing->lock);
}

bool run_check_warnings(const struct run *run, const struct document *document,
                        const struct notes *notes, struct error *error)
{
    const char *missing = notes_first(notes, NOTE_MISSING),
               *warning = notes_first(notes, NOTE_WARNING);
    bool is_only_maze = !run->inputs->many && document->page_count == 1 && document->count == 1;
    if (is_only_maze && missing)
        return fail(error, "%s; check the spelling", missing);
    if (!is_only_maze && run->missing)
        keep_common_words(run->missing, notes);
    return !warning || !run->settings->strict ||
           fail(error, "--strict allows no warning: %s", warning);
}

bool run_check_words(const struct run *run, struct error *error)
{
    const char *missing = notes_first(&run->missing->notes, NOTE_MISSING);
    return !missing || fail(error, "in every map, %s; check the spelling", missing);
}

bool job_solve(const struct job *job, struct level *level, struct solution *solution,
               struct error *error)
{
    struct maze_name name = document_name(job->document, job->map, level->reading.number);
    bool ok = solution_make(solution, level, &job->run->extras, job->format, error);
    if (ok && !run_check_warnings(job->run, job->document, &level->reading.notes, error))
        return false;
    console_print_notes(job->console, name, &level->reading.notes);
    if (!ok)
        return false;
    solution->report.is_private = job->document->file.contents.is_private;
    solution->report.name = name;
    solution->report.output = job->output;
    solution->report.is_one_of_several = job->document->count > 1;
    print_failed_routes(job->console, &solution->report);
    return true;
}

bool job_make_folder(const struct job *job, struct error *error)
{
    return !job->run->settings->output_dir ||
           make_folders(job->output, folder_length(job->output), error);
}

bool job_save(const struct job *job, bool (*write)(FILE *, const void *, struct error *),
              const void *context, struct error *error)
{
    return job_make_folder(job, error) &&
           save_output(job->output, job->format, write, context, job->console, error);
}
