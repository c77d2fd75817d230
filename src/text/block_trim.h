/* Taking titles, sizes and rules off the top and bottom of a maze. */
#ifndef CLEW_TEXT_BLOCK_TRIM_H
#define CLEW_TEXT_BLOCK_TRIM_H

#include "text/block_finder.h"

/* Leaves at least one line of a block that has any. */
struct block block_trim(const struct block_finder *finder, struct block block);

/* The number of a line just outside the block that may be one of its rows; or 0. */
int block_doubtful_line(const struct block_finder *finder, struct block block);

#endif
