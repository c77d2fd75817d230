/* The families of text maze. Each reader leaves the table empty if the text is not of its kind.
 * Otherwise it fills the table, and records in the source text where the cells are. The caller
 * destroys the table, also after a failure. No reader sees the options. */
#ifndef CLEW_TEXT_SPLIT_DIALECTS_H
#define CLEW_TEXT_SPLIT_DIALECTS_H

#include "base/notes.h"
#include "text/legend/stated.h"
#include "text/split/cell_table.h"

/* Where a matrix is: the numbers of its first and last lines, and the column of its first cell. */
struct matrix_place {
    int first_line, last_line, column;
};

struct matrix_places {
    struct matrix_place *items;
    size_t count, capacity;
};

/* Rows in brackets, as JSON, Python and C have them, that take up at least `min_size` columns.
 * Crops the symbol grid to their lines. Of several matrices it reads `wanted`, or if that is NULL
 * the first. It adds them all to `matrices`, whose items the caller frees. */
bool read_bracketed(struct symbol_grid *symbols, size_t min_size, const struct matrix_place *wanted,
                    struct cell_table *table, struct matrix_places *matrices, struct error *error);

/* Single characters or numbers, split at the first of the separators that makes a table. `notes` is
 * NULL for a layer, where any short word is a cell, and no title or margin is left out. */
bool read_separated(struct symbol_grid *symbols, const char *separators, struct cell_table *table,
                    struct notes *notes, struct error *error);

/* Whether a line begins with a word for wall or floor, as a table of words does. */
bool begins_with_cell_word(struct row line);

/* Rooms with lines between them. */
bool read_line_art(struct symbol_grid *symbols, struct cell_table *table, struct error *error);

/* The lines are the walls, and # blocks a room. */
void line_art_state_walls(struct stated *stated);

/* As read_line_art(), with a separator between all its characters, as a spreadsheet saves it. */
bool read_separated_line_art(struct symbol_grid *symbols, struct cell_table *table,
                             struct error *error);

/* A cell for each character. Unless `is_plain`, a cell may also be a character and the blanks after
 * it, a doubled character, or half of a block. Any text is of this kind. */
bool read_characters(struct symbol_grid *symbols, bool is_plain, struct cell_table *table,
                     struct error *error);

#endif
