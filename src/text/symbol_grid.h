/* The lines of a maze as symbols, a byte to a column. */
#ifndef CLEW_TEXT_SYMBOL_GRID_H
#define CLEW_TEXT_SYMBOL_GRID_H

#include <ctype.h>

#include "grid/source_text.h"
#include "text/text_lines.h"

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
/* The same, with blank lines for the caller to draw on in the source text's storage. */
bool symbol_grid_create_blank(struct symbol_grid *symbols, struct source_text *text, int width,
                              int height, struct error *error);
void symbol_grid_destroy(struct symbol_grid *symbols);

/* The symbol of this name, which is added if it is new. Fails when there are too many. */
bool symbol_grid_intern(struct symbol_grid *symbols, const char *name, size_t length,
                        uint8_t *symbol, struct error *error);

/* Replaces the lines, and the source text's, by `height` blank ones of `width`, for the caller to
 * fill from `old`, and then to call symbol_grid_recount() and to free the lines and storage of
 * `old`. */
bool symbol_grid_replace(struct symbol_grid *symbols, int width, int height,
                         struct source_text *old, struct error *error);
void symbol_grid_recount(struct symbol_grid *symbols);

/* Drops the blank columns at the left and the blank lines, which are no part of the maze. */
void symbol_grid_crop(struct symbol_grid *symbols);

void count_symbols(const struct row *rows, int count, size_t counts[SYMBOLS]);

static inline bool symbol_is_letter(int symbol)
{
    return symbol < FIRST_FREE_SYMBOL && isalpha(symbol);
}

#endif
