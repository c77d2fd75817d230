/* One output for several mazes of one input: a picture with all the routes, or their views one
 * after another. */
#ifndef CLEW_APP_SEVERAL_H
#define CLEW_APP_SEVERAL_H

#include "app/run.h"

/* Solves each chosen maze of the document, and writes the view to `output` or else the console. A
 * maze that fails gets its message and its record, and the others go on. Fails only if that one
 * output cannot be made. */
bool several_solve(const struct job *job, enum outcome *outcome, struct error *error);

#endif
