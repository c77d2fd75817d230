/* The maps of a run, from names, folders and lists. */
#ifndef CLEW_APP_BATCH_INPUTS_H
#define CLEW_APP_BATCH_INPUTS_H

#include <stddef.h>

#include "base/file_set.h"

struct names {
    char **items;
    size_t count, capacity;
};

/* Starts zeroed, apart from the fields that the caller sets. */
struct inputs {
    struct names maps;
    bool many;            /* Named as a folder, as a list, or as more than one. */
    const char *skip_dir; /* A folder that is not searched; or NULL. Set by the caller. */

    bool wants_base;   /* Set by the caller. */
    char *base;        /* If wanted: the real path of the deepest folder that holds all. */
    char *last_folder; /* As named, so that its real path is not looked up for each file. */

    struct file_set *files; /* Set by the caller. Gets each input, so that none is overwritten. */
};

/* Adds a map, or the map files under a folder in the order of their names. */
bool inputs_add(struct inputs *inputs, const char *path, struct error *error);

/* Adds the names in a file, which has one a line, or NUL after each. */
bool inputs_add_list(struct inputs *inputs, const char *path, struct error *error);

/* Records a file that is read but is not a map, so that it is not overwritten. `path` may be NULL.
 */
bool inputs_protect(struct inputs *inputs, const char *path, struct error *error);

void inputs_destroy(struct inputs *inputs);

#endif
