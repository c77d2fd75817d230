/* The one way to write a file. The file appears whole or not at all, and no input is lost. */
#ifndef CLEW_BASE_OUTFILE_H
#define CLEW_BASE_OUTFILE_H

#include <stdio.h>

#include "base/file_set.h"

typedef bool file_writer(FILE *out, const void *context, struct error *error);

struct write_guard {
    struct file_set *inputs; /* Files that must not be written. */
    /* Called before a temporary file is made (true) and after it is gone (false). */
    void (*defer_signals)(bool writing);
};

/* Fails if `path` is an input or is read-only. outfile_write() checks this itself; call it only to
 * fail before long work. */
bool outfile_check(const char *path, struct file_set *inputs, struct error *error);

/* Writes a temporary file beside `path`, and renames it on success. An older file is replaced and
 * keeps its permissions. Links are followed. A device, a pipe, or the name of an open descriptor
 * (/dev/stdout, /dev/fd/3) is written in place, so `>>` appends. */
bool outfile_write(const char *path, file_writer *writer, const void *context,
                   struct write_guard guard, struct error *error);

#endif
