/* Walking as far as one can towards a goal that is out of reach. */
#ifndef CLEW_SEARCH_NEAREST_H
#define CLEW_SEARCH_NEAREST_H

#include "search/search.h"

enum nearest {
    NEAREST_OFF,
    NEAREST_ANYWHERE, /* The reachable node nearest to a goal; of equals, the cheaper. */
    NEAREST_ON_LINE   /* The first reachable node on the line from a goal back to the start. */
};

/* Routes each start to the node that takes the place of the goals for it. The goals may be walls.
 * `routes` has a zeroed place for each start. The caller destroys them, also after a failure. */
bool search_nearest(const struct grid *grid, const struct rules *rules, enum nearest how,
                    struct nodes starts, struct nodes goals, struct route *routes,
                    struct error *error);

/* The same, but each start has only the goal with its own number. */
bool search_nearest_pairs(const struct grid *grid, const struct rules *rules, enum nearest how,
                          struct nodes starts, struct nodes goals, struct route *routes,
                          struct error *error);

#endif
