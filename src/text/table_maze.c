#include "text/table_maze.h"

#include <stdlib.h>

#include "base/memory.h"
#include "text/legend_reader.h"
#include "text/text_ends.h"

bool cell_source_create(struct cell_source *source, struct point size, uint64_t max_cells,
                        struct error *error)
{
    if (!(source->text = allocate(1, sizeof *source->text, error)))
        return false;
    symbol_grid_begin(&source->symbols, source->text, max_cells);
    source->namer = (struct number_namer){.symbols = &source->symbols, .table = &source->table};
    bool ok = table_create(&source->table, &source->symbols, size.x, size.y, true, error);
    source->table.of_tokens = true;
    return ok;
}

void cell_source_clear(struct cell_source *source)
{
    table_destroy(&source->table);
    symbol_grid_destroy(&source->symbols);
    source_text_destroy(source->text);
    source->text = NULL;
}

void cell_source_destroy(struct cell_source *source)
{
    cell_source_clear(source);
    stated_destroy(&source->stated);
}

bool cell_source_add_text(struct cell_source *source, bool has_brackets, struct error *error)
{
    const struct cell_table *table = &source->table;
    struct source_text *text = source->text;
    if (table->shared_symbol)
        return true;
    int width = has_brackets ? 2 * table->width + 1 : table->width;
    if (!symbol_grid_add_lines(&source->symbols, (struct point){width, table->height}, error))
        return false;
    uint8_t *next = text->storage;
    if (!has_brackets)
        memcpy(next, table->storage, (size_t)width * (size_t)table->height);
    for (int y = 0; has_brackets && y < table->height; y++, *next++ = ']') {
        const uint8_t *cells = table_cell(table, 0, y);
        for (int x = 0; x < table->width; x++) {
            *next++ = x == 0 ? '[' : ',';
            *next++ = cells[x];
        }
    }
    text->origin = (struct point){has_brackets, 0};
    text->pitch = (struct point){1 + has_brackets, 1};
    text->cell_width = 1;
    return true;
}

/* The commonest single character that is a wall, or else that is floor; or `otherwise`. */
static uint8_t usual_symbol(const struct legend *legend, bool is_wall, uint8_t otherwise)
{
    uint8_t usual = otherwise;
    size_t most = 0;
    for (int symbol = SYMBOLS - 1; symbol >= ' '; symbol--) {
        bool is_mark = legend->symbols->text->roles[symbol] >= ROLE_START;
        if (is_mark || legend->is_wall[symbol] != is_wall || !legend->symbols->codes[symbol])
            continue;
        if (legend->counts[symbol] > most) {
            usual = (uint8_t)symbol;
            most = legend->counts[symbol];
        }
    }
    return usual;
}

/* Records what output/marked_text.c has to know. */
static void finish_source_text(const struct legend *legend, struct source_text *text)
{
    const char *glyph = "*o+@~:";
    while (glyph[1] &&
           legend->symbols->counts[(uint8_t)*glyph] + legend->counts[(uint8_t)*glyph] > 0)
        glyph++;
    text->route_glyph = *glyph;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (legend->is_wall[symbol])
            text->roles[symbol] = ROLE_WALL;
    text->floor = usual_symbol(legend, false, '.');
    text->wall = usual_symbol(legend, true, '#');
}

/* If so, an editor may have trimmed the floor at the ends of the rows. */
static bool has_blank_floor(const struct legend *legend)
{
    if (legend->table->of_tokens || legend->counts[' '] == 0)
        return false;
    return legend->is_wall['.'] || legend->counts[' '] > legend->counts['.'];
}

bool cell_source_read(struct cell_source *source, const struct maze_context *context,
                      const struct hints *hints, struct maze *maze, struct notes *notes,
                      struct error *error)
{
    struct cell_table *table = &source->table;
    struct legend legend = {.symbols = &source->symbols,
                            .table = table,
                            .hints = hints,
                            .notes = notes,
                            .stated = &source->stated};
    source->namer.symbols = &source->symbols;
    source->namer.table = table;
    if (!numbers_name_options(&source->namer, hints, &source->stated, error) ||
        !legend_read(&legend, error))
        return false;
    if (has_blank_floor(&legend))
        table->beyond = ' ';
    if (!legend_apply(&legend, maze, error))
        return false;
    stated_settle(&source->stated, (struct point_evidence){{maze->width, maze->height},
                                                           table->step == 1 ? table : NULL,
                                                           legend.is_wall,
                                                           legend.counts});
    if (context && !is_evidently_maze(&legend, &maze->grid, context)) {
        *notes = (struct notes){0}; /* Guesses about what is no maze would only confuse. */
        return fail(error, "this text does not look like a maze; if it is one, give --as maze, or "
                           "its ends with --from and --to");
    }
    if (!text_ends_find(&legend, maze, error))
        return false;
    if (source->text->line_count == 0)
        return true;
    finish_source_text(&legend, source->text);
    if (source->text->spans) {
        source->text->cells = table->storage;
        table->storage = NULL;
    }
    maze->text = source->text;
    source->text = NULL;
    return true;
}

bool number_maze_read(const struct number_rows *numbers, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error)
{
    struct cell_source source = {0};
    double *row = NULL;
    bool ok = cell_source_create(&source, (struct point){numbers->width, numbers->height},
                                 hints->max_cells, error) &&
              (row = allocate_raw((size_t)numbers->width, sizeof *row, error));
    source.table.numbers = *numbers;
    for (int y = 0; ok && y < numbers->height; y++) {
        numbers->read(numbers, y, row);
        uint8_t *cells = table_cell(&source.table, 0, y);
        for (int x = 0; ok && x < numbers->width; x++)
            ok = number_symbol(&source.namer, row[x], &cells[x], error);
    }
    free(row);
    ok = ok && cell_source_read(&source, NULL, hints, maze, notes, error);
    cell_source_destroy(&source);
    return ok;
}
