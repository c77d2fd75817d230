/* What the command line asks for. */
#ifndef CLEW_CLI_REQUEST_H
#define CLEW_CLI_REQUEST_H

#include "app/console.h"
#include "app/settings.h"

enum task { TASK_SOLVE, TASK_HELP, TASK_VERSION, TASK_COMPLETIONS };
enum shell { SHELL_BASH, SHELL_ZSH, SHELL_FISH };
enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

struct request {
    enum task task;
    enum shell shell; /* For TASK_COMPLETIONS. */

    struct settings settings;
    size_t cost_capacity;
    char **maps;
    int map_count;
    const char *list; /* The file of --files-from, or NULL. */

    enum colouring colouring;
    enum verbosity verbosity;
    bool no_route_ok;
};

void request_destroy(struct request *request);

#endif
