/* Finding the lines of a maze among titles, sizes, prose and other mazes. */
#ifndef CLEW_TEXT_FIND_MAZE_BLOCK_H
#define CLEW_TEXT_FIND_MAZE_BLOCK_H

#include "text/find/line_shape.h"

enum {
    LINES_SAMPLED = 64, /* Enough to find a maze's alphabet. */
    MIN_MAZE_LINES = 3, /* A wall, a room and a wall. Fewer lines need an S and an E. */
};

struct block_finder {
    struct block all;
    const bool *named;
    struct alphabet alphabet; /* Of the whole text. */
    bool is_plain;            /* The text has only named characters. */

    /* What the rows of a table have in common. Their words may be cells, so they are not prose. */
    char separator;
    int separators_per_row; /* 0 if the lines in the middle are no table. */
};

/* Whether the rows have one length, in cells, separators or columns. */
bool block_is_rectangle(struct block block);

/* Whether it has an S and an E. */
bool block_has_both_ends(struct block block);

/* Whether it has MIN_MAZE_LINES, or else both ends. */
bool block_has_maze_height(struct block block);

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
