/* Reads a file a line at a time, never waiting for more than that line. */
#ifndef CLEW_APP_LINE_READER_H
#define CLEW_APP_LINE_READER_H

#include <stdio.h>

#include "base/error.h"

enum { LONGEST_LINE = 4096 }; /* Room for a command with a long file name. */

struct line_reader {
    FILE *in;
    bool after_cr;
    size_t number;
    char line[LONGEST_LINE + 1];
};

enum line_status { LINE_READ, LINE_END, LINE_FAILED };

/* "-" is standard input. */
bool line_reader_open(struct line_reader *reader, const char *path, struct error *error);
void line_reader_close(struct line_reader *reader);

/* Reads the next line that is not empty, without its end or a BOM. */
enum line_status line_reader_next(struct line_reader *reader, struct error *error);

/* Appends a blank and the next line to the current one. */
enum line_status line_reader_extend(struct line_reader *reader, struct error *error);

/* The line without blanks at either end; empty if it is a comment, which starts with #. */
char *line_reader_content(struct line_reader *reader);

#endif
