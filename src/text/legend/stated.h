/* What a file says beside its cells: what some symbols mean, and where the ends are. */
#ifndef CLEW_TEXT_LEGEND_STATED_H
#define CLEW_TEXT_LEGEND_STATED_H

#include "base/notes.h"
#include "grid/input/hints.h"
#include "text/split/cell_table.h"

/* How a point is written. */
enum point_form {
    FORM_NONE,
    FORM_ROW_COLUMN, /* Certain. */
    FORM_X_Y,        /* Nearly so: some programs call the row x. */
    FORM_PAIR,       /* In an order that has to be worked out. x is the first number. */
};

enum { WALL_POINTS = GOAL + 1, POINT_LISTS }; /* After the roles of the ends. */

/* How sure it is that some numbers are the ends. */
enum point_source {
    POINTS_BARE,       /* Marks and gaps in the border come before them. */
    POINTS_AFTER_SIZE, /* Marks come before them. */
    POINTS_NAMED,      /* They come first. */
};

struct stated_points {
    struct points lists[POINT_LISTS];
    enum point_form forms[POINT_LISTS];
    enum point_source source;
    struct point first;   /* The position that the file gives to the top left cell, if it does. */
    bool rows_come_first; /* The likelier order in a pair... */
    bool order_is_known;  /* ...which other numbers of the file have too. */
    const char *what;     /* For the note, if they are not written in the file. */
    enum note_level level;
    bool is_settled; /* They are X,Y from 0,0. */
};

struct stated_symbol {
    char name[SYMBOL_NAME_SIZE];
    char cell;     /* As in a plain grid: '#', '.', 'S' or 'E'. */
    bool is_fixed; /* It is a wall beside whatever the others are. */
    double cost;   /* Or 0. */
};

enum { MAX_STATED_SYMBOLS = 64 };

/* Starts zeroed. */
struct stated {
    struct stated_symbol symbols[MAX_STATED_SYMBOLS];
    int symbol_count;
    bool has_all_walls; /* No other symbol is a wall. */
    bool has_no_ends;   /* The format has no marks or doors. */
    bool has_costs;     /* The numbers are costs. */
    struct stated_points points;
    char unread[NOTE_TEXT_SIZE]; /* What may give an end but cannot be read, like "line 3"; or
                                    empty. */
};

void stated_destroy(struct stated *stated);

/* A name that is too long to be a cell's is left out, and so are symbols past the limit. */
void stated_add_symbol(struct stated *stated, const char *name, struct stated_symbol meaning);

bool stated_add_point(struct stated *stated, int list, enum point_form form, struct point at,
                      struct error *error);

/* What shows how to read the points. */
struct point_evidence {
    struct point size;
    const struct cell_table *table; /* NULL if every place on the map is floor. */
    const bool *is_wall;            /* By symbol, like `counts`. */
    const size_t *counts;
};

/* Whether the ends lie on the floor when they are read in a usual way. True if there are none. */
bool stated_ends_fit(const struct stated_points *points, struct point_evidence evidence);

/* Chooses between row and column first, and between counting from 0 and from 1, and makes the
 * points X,Y from 0,0. Sets their level to a warning if that takes a guess. Points that fit in no
 * way are dropped, and become `unread`. */
void stated_settle(struct stated *stated, struct point_evidence evidence);

/* For a part of a file that could change the route and is not understood: fails with its name, or
 * under --as maze or --as map only warns. */
bool stated_refuse(const char *what, const struct hints *hints, struct notes *notes,
                   struct error *error);

#endif
