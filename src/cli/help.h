/* The texts of --help and --version. */
#ifndef CLEW_CLI_HELP_H
#define CLEW_CLI_HELP_H

#include <stdio.h>

#include "cli/request.h"

void completions_write(FILE *out, enum shell shell);

void help_write(FILE *out);
void help_write_version(FILE *out);

/* For clew with no map on a terminal. */
void help_write_usage(FILE *out);

#endif
