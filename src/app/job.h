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

/* Loads the extras. On failure the error begins with the file's name. */
bool run_prepare(struct run *run, struct error *error);
void run_destroy(struct run *run);

/* Says all that there is to say, failures included, on the console. */
enum outcome job_run(const struct run *run, const char *map, const struct console *console);

/* Tells of a map that could not be worked on. */
enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error);

#endif
