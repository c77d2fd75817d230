/* Finding the lines of a maze among titles, sizes, prose and other mazes. */
#ifndef CLEW_TEXT_MAZE_BLOCK_H
#define CLEW_TEXT_MAZE_BLOCK_H

#include "text/line_shape.h"

struct maze_block {
    struct block lines; /* May be empty. */

    bool skips_block;  /* An earlier block may be a maze too. */
    int doubtful_line; /* The number of a line that was left out but may be a row; or 0. */
};

/* Finds the first maze. `named` has the characters of a plain grid and those that options name. */
struct maze_block maze_block_find(const struct lines *lines, const bool named[ASCII_CODES]);

/* The same, and adds the blocks of the mazes that follow it. */
bool maze_block_find_all(const struct lines *lines, const bool named[ASCII_CODES],
                         struct maze_block *first, struct blocks *others, struct error *error);

#endif
