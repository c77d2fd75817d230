/* A command line, understood. */
#ifndef CLEW_CLI_REQUEST_H
#define CLEW_CLI_REQUEST_H

#include "app/console.h"
#include "app/settings.h"

enum task { TASK_SOLVE, TASK_HELP, TASK_VERSION, TASK_COMPLETIONS };
enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

struct request {
    enum task task;
    int shell; /* For completions: an index into SHELL_NAMES. */

    struct settings settings;
    size_t cost_capacity;
    char **maps;
    int map_count;
    const char *list; /* The file of --files-from, or NULL. */

    enum colouring colouring;
    enum verbosity verbosity;
    bool no_route_ok;
    uint64_t given; /* A bit for each entry of OPTIONS that was used. */
};

/* Borrows the arguments. The caller destroys the request, also after a failure. */
bool request_parse(struct request *request, int count, char **arguments, struct error *error);
void request_destroy(struct request *request);

/* Whether the option of this long name was used. */
bool request_has(const struct request *request, const char *name);

#endif
