/* One map, from its name to its results. */
#ifndef CLEW_APP_JOB_H
#define CLEW_APP_JOB_H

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

/* Prints the results, the warnings and any error on the console. */
enum outcome job_run(const struct run *run, const char *map, const struct console *console);

/* Solves one of the job's mazes, and prints its warnings. The caller destroys the solution. */
bool job_solve(const struct job *job, struct level *level, struct solution *solution,
               struct error *error);

/* Writes the job's output file, whole or not at all. */
bool job_save(const struct job *job, bool (*write)(FILE *, const void *, struct error *),
              const void *context, struct error *error);

/* Prints the message and the record of a map that failed. */
enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error);

#endif
