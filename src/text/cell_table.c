#include "text/cell_table.h"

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

int table_symbol_at_first_point(const struct cell_table *table, const struct hints *hints)
{
    const struct places *places = hints->from.count ? &hints->from : &hints->to;
    if (places->count == 0 || places->items->kind != PLACE_POINT)
        return -1;
    struct point at = places->items->point;
    return table_contains(table, at) ? table_at(table, at.x, at.y) : -1;
}
