/* Parsing the command line. */
#ifndef CLEW_CLI_ARGUMENTS_H
#define CLEW_CLI_ARGUMENTS_H

#include "cli/request.h"

/* Borrows the arguments. The caller destroys the request, also after a failure. */
bool arguments_parse(struct request *request, int count, char **arguments, struct error *error);

#endif
