/* The gaps in a maze's outer wall. */
#ifndef CLEW_RECOGNISE_DOORS_H
#define CLEW_RECOGNISE_DOORS_H

#include "grid/grid.h"

enum { MAX_DOORS = 32 };

struct door {
    struct point at; /* A floor pixel in the middle of the gap. */
    int width;
    bool blind; /* It does not lead to the largest region. */
};

struct doors {
    struct door items[MAX_DOORS]; /* In reading order. */
    int count;                    /* MAX_DOORS stands for that many or more. */
};

void doors_add(struct doors *doors, struct door door);

/* Those that are not blind. */
int doors_count_open(const struct doors *doors);

/* NULL if there is none. */
const struct door *doors_nearest(const struct doors *doors, struct point at);

/* Makes one door of the halves that an arrow, a word or a post leaves. `main` is the largest
 * region, and `box` the maze's. */
bool doors_join_halves(struct doors *doors, const struct grid *main, struct rectangle box,
                       int corridor, struct error *error);

/* Drops those that are only cracks. */
void doors_drop_narrow(struct doors *doors, int corridor);

#endif
