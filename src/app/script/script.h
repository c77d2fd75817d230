/* The commands of --script, each answered and flushed at once. */
#ifndef CLEW_APP_SCRIPT_SCRIPT_H
#define CLEW_APP_SCRIPT_SCRIPT_H

#include "app/job.h"

/* Prints all answers and errors on the console. */
enum outcome script_run(const struct run *run, const char *map, struct line_reader *script,
                        const struct console *console);

#endif
