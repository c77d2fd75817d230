/* File names and folders. */
#ifndef CLEW_BASE_PATH_H
#define CLEW_BASE_PATH_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/error.h"

/* The length of `path` up to and including its last slash; 0 if it has none. */
int folder_length(const char *path);

/* The real path of the folder that holds `path`, ending in a slash, for the caller to free. */
char *real_folder_of(const char *path, struct error *error);

/* Whether a file really lies in or below the folder that holds `other`. */
bool is_within_folder_of(const char *path, const char *other);

/* Like `mkdir -p` on the first `length` bytes of `path`. */
bool make_folders(const char *path, int length, struct error *error);

static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
