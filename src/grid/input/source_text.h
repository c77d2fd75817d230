/* A text maze as it was written, and where each cell is in it, so that it can be given back. */
#ifndef CLEW_GRID_INPUT_SOURCE_TEXT_H
#define CLEW_GRID_INPUT_SOURCE_TEXT_H

#include "grid/floors.h"

/* A symbol is a byte that stands for a character or a token. ASCII stands for itself. */
enum { SYMBOLS = 256, SYMBOL_NAME_SIZE = 16 };
enum {
    SYMBOL_VOID = 0,  /* Where a row has ended. Always a wall. */
    SYMBOL_FILLER = 1 /* The second column of a wide character. */
};

enum { WALLS_OPTION_SIZE = 64 }; /* A longer list of walls is no help in a message. */

/* From ROLE_START on, a symbol stays visible where a route passes. */
enum role { ROLE_FLOOR, ROLE_WALL, ROLE_START, ROLE_GOAL, ROLE_RULE };

struct row {
    const uint8_t *symbols;
    int count;
};

struct text_span {
    int line, column;
    int width; /* 0 for an empty cell, and -1 for one that a short row lacks. */
};

struct source_text {
    struct row
        *lines; /* Into `storage`, or into the input, which must then outlive the source text. */
    int line_count;
    uint8_t *storage;
    char names[SYMBOLS][SYMBOL_NAME_SIZE]; /* As UTF-8. */
    uint8_t roles[SYMBOLS];

    /* Nodes are `pitch` apart from `origin`, unless each cell has a span of its own. */
    struct point origin, pitch;
    int cell_width;
    struct floors floors;    /* They are written one below the other. */
    struct text_span *spans; /* At source_text_index(); or NULL. */
    uint8_t *cells;          /* With the spans, the symbol of each cell. */

    char guessed_walls[WALLS_OPTION_SIZE]; /* As an option; empty unless they were guessed. */
    char route_glyph;
    uint8_t wall, floor; /* The symbols to show an edit with. */
};

size_t source_text_index(const struct source_text *text, const struct grid *grid,
                         struct point cell);

/* Where a cell of the grid is written. Between rooms, that is on the line of the wall. */
struct text_span source_text_cell(const struct source_text *text, const struct grid *grid,
                                  struct point cell);

/* Whether the symbol is a character with a combining underline, as on a solved |_ maze. */
bool symbol_is_underlined(const struct source_text *text, uint8_t symbol);

static inline uint8_t row_symbol(struct row row, int column, uint8_t beyond)
{
    return column >= 0 && column < row.count ? row.symbols[column] : beyond;
}

/* Frees the source text itself too. Accepts NULL. */
void source_text_destroy(struct source_text *text);

#endif
