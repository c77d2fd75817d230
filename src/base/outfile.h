/* Output files that appear whole or not at all. */
#ifndef CLEW_BASE_OUTFILE_H
#define CLEW_BASE_OUTFILE_H

#include <stdio.h>

#include "base/error.h"

typedef bool file_writer(FILE *out, const void *context, struct error *error);

/* Called as a temporary file comes (true) and goes (false), so that a signal can wait. */
typedef void write_guard(bool writing);

/* Writes beside `path` and renames when all went well. A file of that name is replaced and keeps
 * its permissions; a link is followed; a device or a pipe is simply written to. */
bool outfile_write(const char *path, file_writer *writer, const void *context, write_guard *guard,
                   struct error *error);

/* Creates the folders that lead to the file at `path`. */
bool make_parent_folders(const char *path, struct error *error);

#endif
