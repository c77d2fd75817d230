/* Finding the lines of a maze among titles, sizes, prose and other mazes. */
#ifndef CLEW_TEXT_MAZE_BLOCK_H
#define CLEW_TEXT_MAZE_BLOCK_H

#include "text/line_shape.h"

struct maze_block {
    struct block lines; /* May be empty. */
    bool has_other_mazes;
    int doubtful_line; /* The number of a line that was left out but may be a row; or 0. */
};

/* Finds the first maze. `named` has the characters of a plain grid and those that options name. */
struct maze_block maze_block_find(const struct lines *lines, const bool named[ASCII_CODES]);

#endif
