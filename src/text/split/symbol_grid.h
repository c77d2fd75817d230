/* The lines of a maze as symbols, a byte to a column. */
#ifndef CLEW_TEXT_SPLIT_SYMBOL_GRID_H
#define CLEW_TEXT_SPLIT_SYMBOL_GRID_H

#include <ctype.h>

#include "grid/input/source_text.h"
#include "text/find/text_lines.h"

enum { FIRST_FREE_SYMBOL = 128 }; /* Lower symbols are ASCII. */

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

/* Fills the source text's lines. The caller destroys the symbol grid, also after a failure. */
bool symbol_grid_create(struct symbol_grid *symbols, struct source_text *text, struct block block,
                        bool plain, uint64_t max_cells, struct error *error);
/* The same, with no lines. */
void symbol_grid_begin(struct symbol_grid *symbols, struct source_text *text, uint64_t max_cells);
void symbol_grid_destroy(struct symbol_grid *symbols);

/* The symbol of this name, which is added if it is new. Fails when there are too many. */
bool symbol_grid_intern(struct symbol_grid *symbols, const char *name, size_t length,
                        uint8_t *symbol, struct error *error);

/* Gives a grid that has no lines blank ones, to be drawn on in the source text's storage. */
bool symbol_grid_add_lines(struct symbol_grid *symbols, struct point size, struct error *error);

/* Replaces the lines, and the source text's, by what `paint` makes of the old ones. */
typedef uint8_t symbol_painter(const struct source_text *old, struct point at, const void *context);
bool symbol_grid_redraw(struct symbol_grid *symbols, struct point size, symbol_painter *paint,
                        const void *context, struct error *error);

void symbol_grid_recount(struct symbol_grid *symbols);

/* Drops the blank columns at the left and the blank lines, which are no part of the maze. */
void symbol_grid_crop(struct symbol_grid *symbols);

void count_symbols(const struct row *rows, int count, size_t counts[SYMBOLS]);

static inline bool symbol_is_letter(int symbol)
{
    return symbol < FIRST_FREE_SYMBOL && isalpha(symbol);
}

/* Blanks them in the lines that are read. A word within the maze becomes S or E. */
bool labels_erase(struct symbol_grid *symbols, struct error *error);

#endif
