/* The maps of the Moving AI benchmarks. */
#ifndef CLEW_TEXT_MOVING_AI_H
#define CLEW_TEXT_MOVING_AI_H

#include "grid/hints.h"
#include "text/cell_table.h"

struct moving_ai_header {
    const struct line *first_row;
    long width, height;
};

/* Looks for "type", then "height" and "width" in either order, and then "map". */
bool moving_ai_find_header(const struct lines *lines, struct moving_ai_header *header);

/* The characters that are walls, as for --walls. */
const char *moving_ai_walls(const struct cell_table *table, const struct hints *hints);

#endif
