/* From lines to a table of cells: finds the rows of a maze, and tries each dialect on them. */
#ifndef CLEW_TEXT_SPLIT_TEXT_PARSER_H
#define CLEW_TEXT_SPLIT_TEXT_PARSER_H

#include "text/find/headers.h"
#include "text/find/outer_lines.h"
#include "text/legend/table_maze.h"
#include "text/split/dialects.h"

/* The caller sets the first three members, and the rest start zeroed. */
struct text_parser {
    struct lines lines;
    const struct hints *hints;
    struct notes *notes;
    const struct matrix_place *matrix; /* The one to read; or NULL for the first maze. */

    struct cell_source source;
    bool named[ASCII_CODES]; /* The characters of a plain grid, and those that options name. */
    struct matrix_places matrices; /* All in brackets, if the maze is one of them. */
    struct maze_lines own; /* The lines that the table was read from, and those round them. */
    struct blocks others;  /* The lines of the mazes that follow. */
    struct floor_blocks floors;
    bool has_header; /* It says where the rows are. */
    int moves;       /* What the format prescribes, or 0. */
};

void parser_destroy(struct text_parser *parser);

/* Comes before parser_read_table(). */
bool parser_find_floors(struct text_parser *parser, struct error *error);

/* Each of these fills the source's text, symbols and table. This one finds the first maze, and
 * where the others are. */
bool parser_read_table(struct text_parser *parser, struct error *error);

/* Every line is a row. */
bool parser_read_rows(struct text_parser *parser, struct error *error);

/* A cell for each character, or for each token where there are separators. */
bool parser_read_layer(struct text_parser *parser, struct error *error);

#endif
