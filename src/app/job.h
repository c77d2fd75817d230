/* One map, from its name to its results. */
#ifndef CLEW_APP_JOB_H
#define CLEW_APP_JOB_H

#include "app/run.h"

/* Prints the results, the warnings and any error on the console. */
enum outcome job_run(const struct run *run, size_t index, const struct console *console);

/* Prints the message and the record of a map that failed. */
enum outcome job_fail(const struct run *run, const char *map, const struct console *console,
                      const struct error *error);

#endif
