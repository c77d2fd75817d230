/* Why there is no route under a topology. */
#ifndef CLEW_SEARCH_MEASURE_BLAME_H
#define CLEW_SEARCH_MEASURE_BLAME_H

#include "grid/route.h"
#include "search/rules.h"

/* Takes a few bits of memory per cell, so that it can be asked of any map that was searched. The
 * caller destroys the gap, also after a failure. */
bool search_gap(const struct grid *grid, struct point a, struct point b, struct gap *gap,
                struct error *error);

enum obstacle {
    OBSTACLE_NONE, /* There is a route, though perhaps not within the range. */
    OBSTACLE_WALLS,
    OBSTACLE_DOOR,
    OBSTACLE_ONE_WAY,
};

struct blame {
    enum obstacle obstacle;
    size_t waypoint;   /* The first that cannot be reached; their count if it is the goal. */
    struct point node; /* The door or the one-way node that is first in the way to it. */
    int key;           /* For a door: a key that opens it. */
};

/* The rules must have a topology. Their range is ignored. */
bool search_blame(const struct grid *grid, const struct rules *rules, struct nodes starts,
                  struct nodes goals, struct blame *blame, struct error *error);

#endif
