#include "text/split/cell_table.h"

#include "base/memory.h"

bool table_create(struct cell_table *table, const struct symbol_grid *symbols, int width,
                  int height, bool with_storage, struct error *error)
{
    *table = (struct cell_table){.width = width, .height = height, .step = 1};
    if (!check_map_size((uint64_t)width, (uint64_t)height, symbols->max_cells, error))
        return false;
    if (!(table->rows = allocate((size_t)height, sizeof *table->rows, error)))
        return false;
    if (!with_storage)
        return true;
    if (!(table->storage = allocate((size_t)height, (size_t)width, error)))
        return false;
    for (int y = 0; y < height; y++)
        table->rows[y] = (struct row){table_cell(table, 0, y), width};
    return true;
}

void table_destroy(struct cell_table *table)
{
    free(table->rows);
    free(table->storage);
    free(table->number_storage);
    *table = (struct cell_table){0};
}

static void fill_row(const struct cell_table *table, const uint8_t is_open[SYMBOLS],
                     struct grid *grid, int y)
{
    struct row row = table->rows[y];
    uint64_t *words = grid_row(grid, y);
    int x = 0;
    for (; x + 8 <= row.count; x += 8) {
        const uint8_t *at = row.symbols + x;
        unsigned bits = (unsigned)(is_open[at[0]] | is_open[at[1]] << 1 | is_open[at[2]] << 2 |
                                   is_open[at[3]] << 3 | is_open[at[4]] << 4 | is_open[at[5]] << 5 |
                                   is_open[at[6]] << 6 | is_open[at[7]] << 7);
        words[x / 64] |= (uint64_t)bits << x % 64;
    }
    for (; x < row.count; x++)
        words[x / 64] |= (uint64_t)is_open[row.symbols[x]] << x % 64;
    grid_fill(grid, (struct rectangle){x, y, table->width - x, 1}, is_open[table->beyond]);
}

void table_fill_grid(const struct cell_table *table, const bool is_wall[SYMBOLS], struct grid *grid)
{
    uint8_t is_open[SYMBOLS] = {0};
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        is_open[symbol] = !is_wall[symbol];
    for (int y = 0; y < table->height; y++)
        fill_row(table, is_open, grid, y);
}
