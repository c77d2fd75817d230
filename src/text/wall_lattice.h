/* Where the walls of line art can be: the columns and lines between its rooms. */
#ifndef CLEW_TEXT_WALL_LATTICE_H
#define CLEW_TEXT_WALL_LATTICE_H

#include "text/symbol_grid.h"

struct wall_lattice {
    const struct symbol_grid *symbols;
    uint8_t arms[SYMBOLS]; /* The directions in which lines leave each symbol, as in glyphs.h. */
    bool underscored;      /* A horizontal wall is the bottom of the room's last line. */
    struct point first, last, pitch;
};

/* Returns false if lines are not most of what is drawn. */
bool wall_lattice_find(struct wall_lattice *lattice, const struct symbol_grid *symbols);

/* Whether it has at least two rooms, of a size that rooms have. */
bool wall_lattice_has_rooms(const struct wall_lattice *lattice);

/* A blank outside the text. */
static inline uint8_t wall_lattice_symbol(const struct wall_lattice *lattice, int x, int y)
{
    if (y < 0 || y >= lattice->symbols->line_count)
        return ' ';
    return row_symbol(lattice->symbols->lines[y], x, ' ');
}

#endif
