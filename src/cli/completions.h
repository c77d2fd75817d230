/* Completion scripts, made from the table of options. */
#ifndef CLEW_CLI_COMPLETIONS_H
#define CLEW_CLI_COMPLETIONS_H

#include <stdio.h>

/* Closed by NULL. */
extern const char *const SHELL_NAMES[];

void completions_write(FILE *out, int shell);

#endif
