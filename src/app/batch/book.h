/* A PDF. Its pages are gathered as SVG in a temporary file, and rsvg-convert joins them. */
#ifndef CLEW_APP_BATCH_BOOK_H
#define CLEW_APP_BATCH_BOOK_H

#include "app/console.h"
#include "output/views.h"

/* The pages so far, for the caller to close; or NULL. */
FILE *book_open(struct error *error);

/* Adds what `writer` writes as one page, or nothing if it fails. */
bool book_add(FILE *book, file_writer *writer, const void *context, struct error *error);

/* Adds the pages of another book. False if some of those were lost. */
bool book_append(FILE *book, FILE *other);

/* Writes the PDF to a file, whole or not at all, or with no path to the console. A book with no
 * pages is not written. */
bool book_save(FILE *book, const char *path, const struct console *console, struct error *error);

/* Writes a view to a file. A PDF's page goes to the console's book instead, if it has one. */
bool save_output(const char *path, enum format format, file_writer *writer, const void *context,
                 const struct console *console, struct error *error);

#endif
