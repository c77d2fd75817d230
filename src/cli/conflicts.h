/* Options that cannot be used together. */
#ifndef CLEW_CLI_CONFLICTS_H
#define CLEW_CLI_CONFLICTS_H

#include "cli/request.h"

/* Fails with the names of the first such pair. */
bool conflicts_check(const struct request *request, struct error *error);

/* The same for what depends on there being more than one map. */
bool conflicts_check_many(const struct settings *settings, struct error *error);

#endif
