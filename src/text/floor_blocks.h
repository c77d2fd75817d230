/* The blocks of a text that are the floors of one map. */
#ifndef CLEW_TEXT_FLOOR_BLOCKS_H
#define CLEW_TEXT_FLOOR_BLOCKS_H

#include "text/line_shape.h"
#include "text/outer_lines.h"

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

#endif
