/* Straight legs in place of a staircase. */
#ifndef CLEW_SEARCH_SMOOTH_H
#define CLEW_SEARCH_SMOOTH_H

#include "grid/route.h"

/* A further test that a leg between two nodes must pass, unless it is a single move. */
struct leg_filter {
    bool (*allows)(const void *context, struct point from, struct point to); /* Or NULL. */
    const void *context;
};

struct leg_rules {
    const struct grid *grid;
    struct leg_filter filter;
};

/* Makes a smoothed route for each found route: nodes joined by legs that touch no wall or wall
 * corner. `steps` counts the legs. `cost` is measured along them, in steps of the grid, and is
 * never more than the route's.
 *
 * Routes may join others of the same array. The smoothed routes then share their tails too, but
 * each is what it would be alone. The caller destroys them, also after a failure. */
bool search_smooth(const struct grid *grid, struct leg_filter filter, const struct route *routes,
                   size_t count, struct route *smoothed, struct error *error);

#endif
