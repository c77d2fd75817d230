/* The connected components of a set, taken out of it a run of cells at a time. */
#ifndef CLEW_GRID_SETS_COMPONENTS_H
#define CLEW_GRID_SETS_COMPONENTS_H

#include "grid/grid.h"

struct component {
    struct point seed;
    struct rectangle box;
    int64_t size, runs;
};

/* Called for the cells of row y from x up to `end`. */
typedef void run_visitor(void *context, int x, int end, int y);

/* A visitor whose context is a set. */
void add_run_to_set(void *set, int x, int end, int y);

/* Set the first four members; the rest start zeroed. */
struct flood_fill {
    struct grid *set;   /* Loses each component that is taken. */
    bool diagonal;      /* Whether cells that touch at a corner are connected. */
    run_visitor *visit; /* Or NULL. */
    void *context;

    struct points pending;
    struct point cursor;
};

/* Takes the component that holds `seed`. If that is no member, the component has no size. */
bool flood_fill_take(struct flood_fill *fill, struct point seed, struct component *component,
                     struct error *error);

/* Finds the first member left, in reading order. */
bool flood_fill_next_seed(struct flood_fill *fill, struct point *seed);

void flood_fill_destroy(struct flood_fill *fill);

/* Moves the component that holds `seed` from one set to another of the same size. */
bool component_move(struct grid *from, struct grid *to, struct point seed, bool diagonal,
                    struct component *component, struct error *error);

/* Creates the set of what is connected to `seed`, not counting corners. */
bool component_copy(struct grid *copy, const struct grid *set, struct point seed,
                    struct component *component, struct error *error);

/* Takes out each component that has fewer pixels than `least`. */
bool set_drop_small(struct grid *set, double least, struct error *error);

#endif
