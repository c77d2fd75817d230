/* From a table of cells to a maze. Text, JSON and arrays each fill a table and say what their file
 * states, and all the rest is the same for them. */
#ifndef CLEW_TEXT_LEGEND_TABLE_MAZE_H
#define CLEW_TEXT_LEGEND_TABLE_MAZE_H

#include "text/legend/legend.h"
#include "text/legend/stated.h"
#include "text/split/number_cells.h"

/* What lies round the cells. */
struct maze_context {
    bool is_excerpt;         /* Most of the text is something else. */
    struct block all, block; /* The lines of the text, and those of the table. */
};

/* Starts zeroed, and must stay where it is. */
struct cell_source {
    struct source_text *text;
    struct symbol_grid symbols;
    struct cell_table table;
    struct number_namer namer;
    struct stated stated;
    int floors; /* Of equal height, one below the other in the table; or 0. */
};

/* Makes a table for the caller to fill, and no text. Keeps what has been stated. */
bool cell_source_create(struct cell_source *source, struct point size, uint64_t max_cells,
                        struct error *error);

/* Frees the text and the table, and keeps what has been stated. */
void cell_source_clear(struct cell_source *source);
void cell_source_destroy(struct cell_source *source);

/* Writes the table as text, so that a route can be shown on it. Does nothing for more
 * different numbers than have a symbol each. */
bool cell_source_add_text(struct cell_source *source, bool has_brackets, struct error *error);

/* Decides on the walls, costs and ends. The maze takes over the text, if it has any lines. Unless
 * `context` is NULL, refuses what does not look like a maze. The caller destroys the maze, also
 * after a failure. */
bool cell_source_read(struct cell_source *source, const struct maze_context *context,
                      const struct hints *hints, struct maze *maze, struct notes *notes,
                      struct error *error);

/* All of that for a matrix of numbers, with no text. */
bool number_maze_read(const struct number_rows *numbers, int floors, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error);

#endif
