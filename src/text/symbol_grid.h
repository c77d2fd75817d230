/* The lines of a maze as symbols, a byte to a column, and the table of cells made from them. */
#ifndef CLEW_TEXT_SYMBOL_GRID_H
#define CLEW_TEXT_SYMBOL_GRID_H

#include "grid/source_text.h"
#include "text/text_lines.h"

struct symbol_grid {
    struct source_text *text; /* Borrowed. Its lines are what is given back... */
    struct row *lines;        /* ...and these what is read: the same, less labels in the margins. */
    uint8_t *storage;
    int *numbers; /* Of the lines in the file. */
    int line_count, width;
    uint32_t codes[SYMBOLS]; /* The character of each symbol that is one; 0 for the others. */
    int next_symbol;
    size_t counts[SYMBOLS];

    bool has_start_label;
    struct point start_label; /* Column and line of a word like START beside the maze. */
    uint64_t max_cells;
};

/* A symbol for each cell. At step 2, walls are # and passages are blank. */
struct cell_table {
    int width, height, step;
    struct row *rows;
    uint8_t *storage;
    uint8_t beyond; /* What lies past the end of a short row. */
    bool of_tokens;
};

/* Fills the source text's lines. The caller destroys the symbol grid, also after a failure. */
bool symbol_grid_create(struct symbol_grid *symbols, struct source_text *text, struct block block,
                        bool plain, uint64_t max_cells, struct error *error);
void symbol_grid_destroy(struct symbol_grid *symbols);

/* The symbol of this name, which is added if it is new. Fails when there are too many. */
bool symbol_grid_intern(struct symbol_grid *symbols, const char *name, size_t length,
                        uint8_t *symbol, struct error *error);

/* Replaces the lines, and the source text's, by `height` blank ones of `width`, for the caller to
 * fill from `old`, and then to call page_recount() and to free the lines and storage of `old`. */
bool symbol_grid_replace(struct symbol_grid *symbols, int width, int height,
                         struct source_text *old, struct error *error);
void symbol_grid_recount(struct symbol_grid *symbols);

/* Drops the blank columns at the left and the blank lines, which are no part of the maze. */
void symbol_grid_crop(struct symbol_grid *symbols);

void count_symbols(const struct row *rows, int count, size_t counts[SYMBOLS]);

/* With storage, for the caller to fill; or without, for rows that lie in the symbol grid. */
bool table_create(struct cell_table *table, const struct symbol_grid *symbols, int width,
                  int height, bool with_storage, struct error *error);
void table_destroy(struct cell_table *table);

static inline uint8_t table_at(const struct cell_table *table, int x, int y)
{
    return row_symbol(table->rows[y], x, table->beyond);
}

static inline uint8_t *table_cell(const struct cell_table *table, int x, int y)
{
    return table->storage + (size_t)y * (size_t)table->width + (size_t)x;
}

#endif
