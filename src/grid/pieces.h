/* The connected pieces of a set, taken out of it a run of cells at a time. */
#ifndef CLEW_GRID_PIECES_H
#define CLEW_GRID_PIECES_H

#include "grid/grid.h"

struct piece {
    struct point seed;
    struct rectangle box;
    int64_t size, runs;
};

/* Called for the cells of row y from x up to `end`. */
typedef void run_visitor(void *context, int x, int end, int y);

/* Set the first four members; the rest start zeroed. */
struct picker {
    struct grid *set;   /* Loses each piece that is taken. */
    bool diagonal;      /* Whether cells that touch at a corner are connected. */
    run_visitor *visit; /* Or NULL. */
    void *context;

    struct points pending;
    struct point cursor;
};

/* Takes the piece that holds `seed`. If that is no member, the piece has no size. */
bool picker_take(struct picker *picker, struct point seed, struct piece *piece,
                 struct error *error);

/* Finds the first member left, in reading order. */
bool picker_find(struct picker *picker, struct point *seed);

void picker_destroy(struct picker *picker);

/* Moves the piece that holds `seed` from one set to another of the same size. */
bool piece_move(struct grid *from, struct grid *to, struct point seed, bool diagonal,
                struct piece *piece, struct error *error);

/* Creates the set of what is connected to `seed`, not counting corners. */
bool piece_copy(struct grid *copy, const struct grid *set, struct point seed, struct piece *piece,
                struct error *error);

#endif
