/* Cutting a text into blocks, at prose and at the gaps between mazes. */
#ifndef CLEW_TEXT_BLOCK_FINDER_H
#define CLEW_TEXT_BLOCK_FINDER_H

#include "text/line_shape.h"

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

/* It borrows the lines and `named`, and owns nothing. */
void block_finder_init(struct block_finder *finder, struct block all,
                       const bool named[ASCII_CODES]);

/* Takes the block that starts at `*next`, which moves past it. The block may be empty. */
struct block block_finder_next(const struct block_finder *finder, const struct line **next);

bool block_finder_is_table_row(const struct block_finder *finder, const struct line *line);

/* Of a sample of the lines that are not wordy. */
struct alphabet block_alphabet(struct block block, const bool *named);

/* Whether the rows have one length, in cells, separators or columns. */
bool block_is_rectangle(struct block block);

/* Whether it has an S and an E. */
bool block_has_both_ends(struct block block);

/* Whether it has MIN_MAZE_LINES, or else both ends. */
bool block_has_maze_height(struct block block);

#endif
