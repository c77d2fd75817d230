/* The lines round a maze. Each is understood, like a size, an end or a legend; or is harmless, like
 * a title; or is refused. */
#ifndef CLEW_TEXT_FIND_OUTER_LINES_H
#define CLEW_TEXT_FIND_OUTER_LINES_H

#include "text/find/text_lines.h"
#include "text/legend/stated.h"

/* The lines that belong to one maze. */
struct maze_lines {
    struct block all, rows;
    bool is_code; /* The rows are a part of a program, where other numbers are to be expected. */
};

/* Adds what the lines say to `stated`, for a map of this size. */
bool outer_lines_read(struct maze_lines lines, struct point size, const struct hints *hints,
                      struct stated *stated, struct notes *notes, struct error *error);

/* Stores the first `capacity` whole numbers of a line that has nothing else but punctuation, and
 * returns how many there are; or 0 for any other line. */
int line_bare_numbers(const struct line *line, int *numbers, int capacity);

#endif
