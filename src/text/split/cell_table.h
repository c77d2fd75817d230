/* The cells of a text maze, one symbol each, whatever the dialect that they were written in. */
#ifndef CLEW_TEXT_SPLIT_CELL_TABLE_H
#define CLEW_TEXT_SPLIT_CELL_TABLE_H

#include "grid/cost_rows.h"
#include "grid/input/hints.h"
#include "text/split/symbol_grid.h"

struct cell_table {
    int width, height;
    int step; /* 2 for line art, where lines are SYMBOL_VOID and passages are blank; else 1. */
    struct row *rows;
    uint8_t *storage;
    uint8_t beyond; /* What lies past the end of a short row. */
    bool of_tokens;

    /* With too many different numbers for a symbol each (see number_cells.h): the symbol that the
     * rest share, and their values. Otherwise SYMBOL_VOID. */
    uint8_t shared_symbol;
    struct number_rows numbers;
    double *number_storage; /* What `numbers` reads, if the table owns it. */
};

/* With storage, for the caller to fill; or without, for rows that lie in the symbol grid. The
 * caller destroys the table, also after a failure. */
bool table_create(struct cell_table *table, const struct symbol_grid *symbols, int width,
                  int height, bool with_storage, struct error *error);
void table_destroy(struct cell_table *table);

/* Opens the cells of a grid of the table's size that are no walls. */
void table_fill_grid(const struct cell_table *table, const bool is_wall[SYMBOLS],
                     struct grid *grid);

static inline bool table_contains(const struct cell_table *table, struct point at)
{
    return rectangle_holds((struct rectangle){0, 0, table->width, table->height}, at);
}

static inline uint8_t table_at(const struct cell_table *table, int x, int y)
{
    return row_symbol(table->rows[y], x, table->beyond);
}

static inline uint8_t *table_cell(const struct cell_table *table, int x, int y)
{
    return table->storage + (size_t)y * (size_t)table->width + (size_t)x;
}

#endif
