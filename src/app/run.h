/* What the jobs of a run share, and the steps that every job takes for a maze. */
#ifndef CLEW_APP_RUN_H
#define CLEW_APP_RUN_H

#include "app/batch/inputs.h"
#include "app/solve/solution.h"

/* The warnings of words that name nothing, which every map so far has had. */
struct missing_words {
    pthread_mutex_t lock;
    bool has_maps;
    struct notes notes;
};

/* What all the jobs of a run share. */
struct run {
    const struct settings *settings;
    const struct inputs *inputs;
    struct extras extras;
    struct missing_words *missing; /* Or NULL. */
};

/* One map of a run. */
struct job {
    const struct run *run;
    const char *map;
    const struct console *console;
    const struct document *document; /* NULL until it is loaded. */
    enum format format;
    const char *output; /* The file that the view goes to, or NULL. */
};

/* Loads the extras. On failure the error begins with the file's name. */
bool run_prepare(struct run *run, struct error *error);
void run_destroy(struct run *run);

/* Fails if the warnings of a maze that has been read make it an error: under --strict, or for a
 * word that names nothing in the only maze of the run. */
bool run_check_warnings(const struct run *run, const struct document *document,
                        const struct notes *notes, struct error *error);

/* After the last job: fails if an option has a word that names nothing in any map. */
bool run_check_words(const struct run *run, struct error *error);

/* Solves one of the job's mazes, and prints its warnings. The caller destroys the solution. */
bool job_solve(const struct job *job, struct level *level, struct solution *solution,
               struct error *error);

/* Makes the folders that the output of -O needs. */
bool job_make_folder(const struct job *job, struct error *error);

/* Writes the job's output file, whole or not at all. */
bool job_save(const struct job *job, bool (*write)(FILE *, const void *, struct error *),
              const void *context, struct error *error);

#endif
