/* Walking as far as one can towards a goal that is out of reach. */
#ifndef CLEW_SEARCH_NEAREST_H
#define CLEW_SEARCH_NEAREST_H

#include "search/search.h"

enum nearest {
    NEAREST_OFF,
    NEAREST_ANYWHERE, /* The reachable node nearest to a goal; of equals, the cheaper. */
    NEAREST_ON_LINE   /* The first reachable node on the line from a goal back to the start. */
};

/* Routes each start, none of which can reach a goal, to its stand-in for one. The goals may be
 * walls. Starts in the same region share the work. `routes` has a place for each start. */
bool search_nearest(const struct grid *grid, const struct rules *rules, enum nearest how,
                    struct nodes starts, struct nodes goals, struct route *routes,
                    struct error *error);

#endif
