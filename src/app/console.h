/* Where results and messages go. The command line provides it. */
#ifndef CLEW_APP_CONSOLE_H
#define CLEW_APP_CONSOLE_H

#include "base/notes.h"
#include "base/outfile.h"
#include "output/drawing/terminal.h"
#include "output/review.h"

enum verbosity { QUIET, NORMAL, VERBOSE };

/* From best to worst. The first three are the exit statuses. */
enum outcome { OUTCOME_DONE, OUTCOME_NO_ROUTE, OUTCOME_FAILED, OUTCOME_SKIPPED, OUTCOME_COUNT };

struct console {
    FILE *out, *messages;
    enum verbosity verbosity;
    bool colour;
    struct terminal terminal; /* That `out` is. */
    struct review *review;    /* Gets the rows of --report; or NULL. */
    FILE *book;               /* Gets the pages of a PDF; or NULL. See book.h. */
    struct write_guard guard;
};

/* Writes "clew: `name`: `message`" as one line. */
void console_print_error(const struct console *console, struct maze_name name, const char *message);

/* Prints the notes that the verbosity calls for. */
void console_print_notes(const struct console *console, struct maze_name name,
                         const struct notes *notes);

#endif
