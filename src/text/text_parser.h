/* From bytes to a table of cells: finds the lines of a maze, and tries each dialect on them. */
#ifndef CLEW_TEXT_TEXT_PARSER_H
#define CLEW_TEXT_TEXT_PARSER_H

#include "text/dialects.h"
#include "text/line_shape.h"
#include "text/moving_ai.h"

struct text_parser {
    struct lines lines;
    struct source_text *text;
    struct symbol_grid symbols;
    struct cell_table table;
    uint64_t max_cells;
    struct notes *notes;
    bool named[ASCII_CODES]; /* The characters of a plain grid, and those that options name. */

    const struct matrix_place *matrix; /* The one to read; or NULL for the first maze. */
    struct matrix_places matrices;     /* All in brackets, if the maze is one of them. */
    size_t size; /* Of the whole text. 0 for a later maze, which the first has vouched for. */
    struct block block;   /* The lines that the table was read from. */
    struct blocks others; /* The lines of the mazes that follow. */
};

/* Splits the text, which it borrows, into lines. The caller then sets `notes` if it reads a maze,
 * and destroys the parser, also after a failure. */
bool parser_begin(struct text_parser *parser, struct bytes bytes, uint64_t max_cells,
                  struct error *error);
void parser_destroy(struct text_parser *parser);

/* Each of these three fills `text`, `symbols` and `table`. This one also finds the other mazes. */
bool parser_read_table(struct text_parser *parser, const struct hints *hints, struct error *error);
/* The rows that the header announces. */
bool parser_read_moving_ai(struct text_parser *parser, struct moving_ai_header header,
                           struct error *error);
/* A cell for each character, or for each token where there are separators. */
bool parser_read_layer(struct text_parser *parser, struct error *error);

/* Frees those three. Keeps the lines, and where the mazes are in them. */
void parser_drop_maze(struct text_parser *parser);

#endif
