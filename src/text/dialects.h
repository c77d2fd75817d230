/* The families of text maze. Each reader leaves the table empty if the symbol grid is not of its
 * kind, and otherwise fills it and says in the source text where the cells are. The caller destroys
 * the table, also after a failure. */
#ifndef CLEW_TEXT_DIALECTS_H
#define CLEW_TEXT_DIALECTS_H

#include "text/symbol_grid.h"

/* Rows in brackets, as JSON, Python and C have them, that take up at least `least_size` columns.
 * Crops the symbol grid to their lines. */
bool read_bracketed(struct symbol_grid *symbols, size_t least_size, struct cell_table *table,
                    struct error *error);

/* Cells separated by the first of the separators that makes a table. They are single characters or
 * numbers, or with `any_words`, as in a layer, any short words; then no title or margin is left
 * aside. */
bool read_separated(struct symbol_grid *symbols, const char *separators, bool any_words,
                    struct cell_table *table, struct error *error);

/* Rooms with lines between them. */
bool read_line_art(struct symbol_grid *symbols, struct cell_table *table, struct error *error);

/* A cell to a character. Unless `as_is`, also to a character and the blanks after it, to a doubled
 * character, or to half of a block. Any symbol grid is of this kind. */
bool read_characters(struct symbol_grid *symbols, bool is_plain, struct cell_table *table,
                     struct error *error);

#endif
