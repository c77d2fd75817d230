/* A maze from a matrix of numbers that did not come as text. */
#ifndef CLEW_TEXT_NUMBER_MAZE_H
#define CLEW_TEXT_NUMBER_MAZE_H

#include "grid/cost_rows.h"
#include "grid/hints.h"

/* Reads the matrix as the same numbers in a text table are read: a few different ones are codes for
 * wall, floor and the ends, many are costs, and options may name them. Checks the limit on cells.
 * The maze has no source text. The caller destroys it, also after a failure. */
bool number_maze_read(const struct number_rows *numbers, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error);

#endif
