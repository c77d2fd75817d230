/* The lines of the mazes that follow the first in a program's text. */
#ifndef CLEW_TEXT_OTHER_MAZES_H
#define CLEW_TEXT_OTHER_MAZES_H

#include "text/dialects.h"

/* Replaces `others` by a block for each matrix but the first. It has the lines from the matrix
 * before it to the one after it, which hold its brackets. */
bool list_other_matrices(struct blocks *others, struct block all,
                         const struct matrix_places *matrices, struct error *error);

/* Adds a block for each further list of quoted rows. */
bool list_other_quoted(struct blocks *others, const struct lines *lines, struct error *error);

#endif
