/* Lines above or below a maze that give its start and goal as numbers. */
#ifndef CLEW_TEXT_END_LINES_H
#define CLEW_TEXT_END_LINES_H

#include "text/stated_ends.h"
#include "text/text_lines.h"

/* Looks in the lines of `all` that lie round `maze`, for two points and perhaps a size. Gives no
 * ends unless both points lie on the floor of `grid`. For a maze of rooms `grid` is NULL. */
struct stated_ends end_lines_read(struct block all, struct block maze, struct point size,
                                  const struct grid *grid);

#endif
