/* Completion scripts, made from the table of options. */
#ifndef CLEW_CLI_COMPLETIONS_H
#define CLEW_CLI_COMPLETIONS_H

#include <stdio.h>

#include "cli/request.h"

void completions_write(FILE *out, enum shell shell);

#endif
