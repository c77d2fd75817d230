/* What each symbol of a table means: wall, floor at some cost, or the mark of an end. */
#ifndef CLEW_TEXT_LEGEND_LEGEND_H
#define CLEW_TEXT_LEGEND_LEGEND_H

#include "base/notes.h"
#include "grid/input/hints.h"
#include "text/legend/stated.h"
#include "text/split/cell_table.h"

enum { COMMON_SHARE = 12 }; /* A symbol in fewer than one cell of so many is rare. */

struct end_symbol {
    int symbol;    /* SYMBOL_VOID if there is none. */
    bool is_guess; /* It is not a usual mark like S. */
};

struct legend {
    /* Set by the caller. */
    const struct symbol_grid *symbols;
    const struct cell_table *table;
    const struct hints *hints;
    struct notes *notes;
    struct stated *stated;
    int floor_height; /* In rows of the table; or 0 for a flat map. */

    /* Set by legend_read(). */
    size_t counts[SYMBOLS], cells;
    bool is_wall[SYMBOLS];
    bool has_stated_walls;     /* The file says which they are. */
    char stated_cell[SYMBOLS]; /* What the file or a word says, as name_as_cell() gives it; or 0. */
    bool is_known[SYMBOLS];    /* An option gave its meaning, or that is certain. */
    bool is_given_end[SYMBOLS]; /* --from or --to names it. */
    bool has_rule[SYMBOLS];     /* A rule of movement names it. */
    bool is_no_end[SYMBOLS];    /* That rule is not --via, which may well name S or E. */
    double costs[SYMBOLS];      /* 0 where there is none. */
    struct end_symbol marks[2]; /* By role. One symbol may be both: its first cell is the start. */
};

/* The symbol in the table that has this name, or that this word or number was read as; or -1. */
int legend_find(const struct legend *legend, const char *name, size_t length);

/* NAN if the symbol is no number, or is not in the table. */
double legend_number(const struct legend *legend, int symbol);

/* Whether there is so little of a symbol that it marks a place, and is no kind of ground. */
bool legend_is_rare(const struct legend *legend, int symbol);

/* Makes the maze's grid and its named cells. The caller destroys the maze, also after a failure. */
bool legend_apply(const struct legend *legend, struct maze *maze, struct error *error);

/* Whether the user has said what some symbols mean, and so that the text is a map of cells. */
static inline bool options_name_cells(const struct hints *hints)
{
    return hints->walls || hints->cost_count > 0 || hints->as_costs || hints->names.count > 0;
}

/* Whether the symbol, which may be -1, is in the table, and its meaning is still open. */
static inline bool legend_is_undecided(const struct legend *legend, int symbol)
{
    if (symbol < 0 || legend->counts[symbol] == 0)
        return false;
    return !legend->is_known[symbol] && !legend->is_wall[symbol];
}

/* Whether the symbol was taken for the mark of the start or the goal. */
static inline bool legend_is_mark(const struct legend *legend, int symbol)
{
    return symbol == legend->marks[START].symbol || symbol == legend->marks[GOAL].symbol;
}

static inline const char *legend_name(const struct legend *legend, int symbol)
{
    return legend->symbols->text->names[symbol];
}

#endif
