/* The whole program, as a function that tests can call too. */
#ifndef CLEW_CLI_PROGRAM_H
#define CLEW_CLI_PROGRAM_H

/* Returns the exit status. */
int program_run(int count, char **arguments);

#endif
