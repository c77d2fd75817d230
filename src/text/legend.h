/* What each symbol of a table means: wall, or floor at some cost. */
#ifndef CLEW_TEXT_LEGEND_H
#define CLEW_TEXT_LEGEND_H

#include "base/notes.h"
#include "grid/hints.h"
#include "text/symbol_grid.h"

enum { COMMON_SHARE = 12 }; /* A symbol in fewer than one cell of so many is rare. */

struct legend {
    /* Set by the caller. */
    const struct symbol_grid *symbols;
    const struct cell_table *table;
    const struct hints *hints;
    struct notes *notes;
    const char *usual_walls; /* What the format prescribes, as for --walls; or NULL. */

    size_t counts[SYMBOLS], cells;
    bool is_wall[SYMBOLS];
    bool is_known[SYMBOLS]; /* Its meaning was told, or is beyond doubt. */
    double costs[SYMBOLS];  /* 0 where there is none. */
};

/* Counts the table's symbols, and decides on the walls and costs. */
void legend_read(struct legend *legend);

/* The symbol in the table that has this name, or that this word was read as; or -1. */
int legend_find(const struct legend *legend, const char *name, size_t length);

/* Whether there is so little of a symbol that it marks a place, and is no kind of ground. */
bool legend_is_rare(const struct legend *legend, int symbol);

/* Makes the maze's grid. The caller destroys the maze, also after a failure. */
bool legend_apply(const struct legend *legend, struct maze *maze, struct error *error);

static inline const char *legend_name(const struct legend *legend, int symbol)
{
    return legend->symbols->text->names[symbol];
}

#endif
