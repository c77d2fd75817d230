/* The maps of a run, from names, folders and lists. */
#ifndef CLEW_APP_INPUTS_H
#define CLEW_APP_INPUTS_H

#include <stddef.h>
#include <sys/stat.h>

#include "base/error.h"

struct names {
    char **items;
    size_t count, capacity;
};

struct file_identity {
    dev_t device;
    ino_t inode;
};

/* Starts zeroed. */
struct inputs {
    struct names maps;
    bool many;            /* Named as a folder, as a list, or as more than one. */
    const char *skip_dir; /* A folder that is not searched; or NULL. Set by the caller. */
    bool wants_base;      /* Set by the caller. */
    char *base;           /* If wanted: the real path of the deepest folder that holds all. */
    char *last_folder;    /* As named, so that its real path is not looked up for each file. */

    struct file_identity *guarded;
    size_t guarded_count, guarded_capacity;
};

/* Adds a map, or the map files under a folder in the order of their names. */
bool inputs_add(struct inputs *inputs, const char *path, struct error *error);

/* Adds the names in a file, which has one a line, or NUL after each. */
bool inputs_add_list(struct inputs *inputs, const char *path, struct error *error);

/* Records a file that is read but is no map. `path` may be NULL. */
bool inputs_guard(struct inputs *inputs, const char *path, struct error *error);

/* Call after the last addition. From then on, threads may share the inputs. */
void inputs_finish(struct inputs *inputs);

/* Whether `path` is one of the files that are read, under whatever name. */
bool inputs_include(const struct inputs *inputs, const char *path);

void inputs_destroy(struct inputs *inputs);

/* The real path of the folder that holds `path`, ending in a slash, for the caller to free. */
char *real_folder_of(const char *path, struct error *error);

#endif
