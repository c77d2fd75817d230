/* A set of files, identified by device and inode so that every name of a file matches. */
#ifndef CLEW_BASE_FILE_SET_H
#define CLEW_BASE_FILE_SET_H

#include <pthread.h>
#include <stddef.h>
#include <sys/stat.h>

#include "base/error.h"

/* Starts as EMPTY_FILE_SET. Threads may share it. */
struct file_set {
    pthread_mutex_t lock;
    struct file_id *table; /* A hash table. */
    size_t count, capacity;
};

#define EMPTY_FILE_SET                                                                             \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER                                                          \
    }

/* Ignores anything but a regular file: a terminal may be both read and written. */
bool file_set_add(struct file_set *set, const struct stat *file, struct error *error);
bool file_set_has(struct file_set *set, const char *path);
void file_set_destroy(struct file_set *set);

#endif
