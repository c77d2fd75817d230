/* Lines above a map that say how many rows it has, so that they need not be guessed. */
#ifndef CLEW_TEXT_FIND_HEADERS_H
#define CLEW_TEXT_FIND_HEADERS_H

#include "text/find/line_shape.h"
#include "text/find/outer_lines.h"
#include "text/find/text_lines.h"
#include "text/legend/stated.h"

/* Starts zeroed. The owner frees the items of `rows`. */
struct floor_blocks {
    int count;             /* 0 for a flat map. */
    struct lines rows;     /* Of all floors, with nothing between them. */
    struct maze_lines own; /* The lines from the first row to the last, and those round them. */
    struct block next;     /* Of a further map that has its own size line; or empty. */
};

/* Finds floors if a line of three numbers gives their size, or else if they `are_wanted`. Fails if
 * they are not wanted, but the start and the goal are in different blocks. */
bool floor_blocks_find(struct floor_blocks *floors, struct block all, const bool named[ASCII_CODES],
                       bool are_wanted, struct error *error);

enum header_kind { HEADER_NONE, HEADER_SIZE, HEADER_MOVING_AI, HEADER_ESRI };

struct header {
    enum header_kind kind;
    struct block rows;
    int width, height;
    bool counts_characters; /* The width does. Otherwise it counts numbers or other tokens. */
    bool counts_empty_lines;
    double no_data; /* Of an ESRI grid; or NAN. */
};

/* Finds the keys of a Moving AI map or an ESRI grid. Fails if the rows do not fit them. */
bool header_find_keys(struct block all, struct header *header, struct error *error);

/* Finds a line like "5 7" near the top whose rows follow it, as contests have. `others` gets the
 * lines of each later case. */
bool header_find_size(struct block all, const bool *named, struct header *header,
                      struct blocks *others, struct error *error);

#endif
