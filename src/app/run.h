/* What the jobs of a run share, and the steps that every job takes for a maze. */
#ifndef CLEW_APP_RUN_H
#define CLEW_APP_RUN_H

#include "app/inputs.h"
#include "app/solution.h"

/* What all the jobs of a run share, and only read. */
struct run {
    const struct settings *settings;
    const struct inputs *inputs;
    struct extras extras;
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

/* Solves one of the job's mazes, and prints its warnings. The caller destroys the solution. */
bool job_solve(const struct job *job, struct level *level, struct solution *solution,
               struct error *error);

/* Makes the folders that the output of -O needs. */
bool job_make_folder(const struct job *job, struct error *error);

/* Writes the job's output file, whole or not at all. */
bool job_save(const struct job *job, bool (*write)(FILE *, const void *, struct error *),
              const void *context, struct error *error);

#endif
