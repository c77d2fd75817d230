/* What the outermost cells of a table say about which symbol is the wall. */
#ifndef CLEW_TEXT_TABLE_BORDER_H
#define CLEW_TEXT_TABLE_BORDER_H

#include "text/cell_table.h"

struct border_count {
    size_t cells, found; /* All on the border, and those of the symbol. */
};

struct border_count border_count(const struct cell_table *table, int symbol);

/* Whether the symbol is all round, but for two doors at most. */
bool border_lacks_only_doors(struct border_count count);

/* Whether it has nearly all of the border. */
bool border_is_filled(const struct cell_table *table, int symbol);

/* Whether `outer`, which fills the border, is a wall round passages of `inner`, and not open ground
 * round obstacles. */
bool border_is_wall(const struct cell_table *table, int outer, int inner);

#endif
