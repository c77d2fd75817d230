/* What the console gets for one maze: its records, its summary or its view, or its failure. */
#ifndef CLEW_APP_RESULTS_H
#define CLEW_APP_RESULTS_H

#include "app/run.h"

/* Whether the terminal gets a picture above the summary. */
bool results_have_preview(const struct job *job);

/* Prints the records, or the summary of a view that goes to a file, or else the view. */
bool results_print(const struct job *job, const struct console *console, struct report *report,
                   struct error *error);

/* Writes a view that is not a picture, with a heading if others share the stream. */
bool results_write_view(FILE *out, const struct job *job, const struct report *report,
                        struct error *error);

/* Prints the message and the record of a failure, and any commands to try. `reading` is NULL if
 * the whole map failed. */
void results_print_failure(const struct job *job, const struct console *console,
                           const struct reading *reading, const struct error *error);

/* The same for a page with no maze, like the cover of a book. */
void results_print_empty_page(const struct job *job);

#endif
