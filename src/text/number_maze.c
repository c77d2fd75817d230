#include "text/number_maze.h"

#include "base/memory.h"
#include "text/legend_reader.h"
#include "text/number_cells.h"
#include "text/text_ends.h"
#include "text/wall_guess.h"

static bool fill_table(struct symbol_grid *symbols, struct cell_table *table,
                       const struct number_rows *numbers, struct error *error)
{
    if (!table_create(table, symbols, numbers->width, numbers->height, true, error))
        return false;
    table->of_tokens = true;
    table->numbers = *numbers;
    struct number_namer namer = {.symbols = symbols, .table = table};
    double *row = allocate_raw((size_t)table->width, sizeof *row, error);
    bool ok = row != NULL;
    for (int y = 0; ok && y < table->height; y++) {
        numbers->read(numbers, y, row);
        uint8_t *cells = table_cell(table, 0, y);
        for (int x = 0; ok && x < numbers->width; x++)
            ok = number_symbol(&namer, row[x], &cells[x], error);
    }
    free(row);
    return ok;
}

bool number_maze_read(const struct number_rows *numbers, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error)
{
    static const struct line EMPTY = {.data = (const uint8_t *)""};
    struct symbol_grid symbols = {0};
    struct cell_table table = {0};
    struct legend legend = {.symbols = &symbols, .table = &table, .hints = hints, .notes = notes};
    struct source_text *names = allocate(1, sizeof *names, error);
    bool ok = names &&
              symbol_grid_create(&symbols, names, (struct block){&EMPTY, &EMPTY + 1}, true,
                                 hints->max_cells, error) &&
              fill_table(&symbols, &table, numbers, error) &&
              numbers_name_options(&symbols, &table, hints, error) && legend_read(&legend, error) &&
              legend_apply(&legend, maze, error) && text_ends_find(&legend, maze, error);
    if (ok)
        walls_warn_unknown(&legend);
    table_destroy(&table);
    symbol_grid_destroy(&symbols);
    source_text_destroy(names);
    return ok;
}
