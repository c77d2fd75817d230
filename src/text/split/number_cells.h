/* Cells that are numbers. The first different numbers get symbols, like any other cell, since they
 * may be codes for wall, floor and the ends. When there are too many for that they are costs: the
 * rest share one symbol, and keep their values beside the table. */
#ifndef CLEW_TEXT_SPLIT_NUMBER_CELLS_H
#define CLEW_TEXT_SPLIT_NUMBER_CELLS_H

#include "text/legend/stated.h"
#include "text/split/cell_table.h"

enum { NUMBER_CACHE_BITS = 10 };

/* Begin with only `symbols` and `table` set. */
struct number_namer {
    struct symbol_grid *symbols;
    struct cell_table *table;
    struct {
        double number;
        uint8_t symbol; /* SYMBOL_VOID in an empty place. */
    } cache[1 << NUMBER_CACHE_BITS];
};

/* Gives the symbol for a cell. If that sets the table's `shared_symbol`, the caller must provide
 * the table's `numbers`. */
bool number_symbol(struct number_namer *namer, double number, uint8_t *symbol, struct error *error);

/* Sets a cell of the table, and keeps its value there if it needs that. */
bool number_set_cell(struct number_namer *namer, struct point cell, double number,
                     struct error *error);

/* Gives each number that an option or the file names a symbol of its own, spelled as it is named.
 */
bool numbers_name_options(struct number_namer *namer, const struct hints *hints,
                          const struct stated *stated, struct error *error);

#endif
