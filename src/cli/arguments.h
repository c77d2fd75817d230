/* Parsing the command line. */
#ifndef CLEW_CLI_ARGUMENTS_H
#define CLEW_CLI_ARGUMENTS_H

#include "cli/request.h"

/* The same for what depends on there being more than one map. */
bool conflicts_check_many(const struct settings *settings, struct error *error);

/* Borrows the arguments. The caller destroys the request, also after a failure. */
bool arguments_parse(struct request *request, int count, char **arguments, struct error *error);

#endif
