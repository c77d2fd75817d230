/* The files of --report. */
#ifndef CLEW_APP_BATCH_REVIEW_FILES_H
#define CLEW_APP_BATCH_REVIEW_FILES_H

#include "app/settings.h"
#include "base/outfile.h"
#include "output/review.h"

/* Fails unless the name's extension is that of a report. */
bool review_files_add(struct review_files *files, const char *path, struct error *error);

bool review_files_have_html(const struct review_files *files);

/* Whether the file holds the report of an earlier run. It is then no map, though it lies in a
 * folder of maps. */
bool is_review_file(const char *path);

/* Before the run: fails if one could not be written, and notes which exist. */
bool review_files_check(struct review_files *files, struct file_set *inputs, struct error *error);

/* Refuses to replace a file that the run has written as another output. */
bool review_files_write(const struct review_files *files, const struct review *review,
                        struct write_guard guard, struct error *error);

#endif
