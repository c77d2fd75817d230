/* Cells that are numbers. The first different numbers get symbols, like any other cell, since they
 * may be codes for wall, floor and the ends. When there are too many for that they are costs: the
 * rest share one symbol, and keep their values beside the table. */
#ifndef CLEW_TEXT_NUMBER_CELLS_H
#define CLEW_TEXT_NUMBER_CELLS_H

#include "text/cell_table.h"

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

/* Gives the numbers that options name a symbol of their own, where they share one. */
bool numbers_name_options(struct symbol_grid *symbols, struct cell_table *table,
                          const struct hints *hints, struct error *error);

#endif
