/* What every search is given. All points are open nodes of the grid.
 *
 * Every function that takes rules honours their topology, and so does all that reads a field made
 * under them. search_chokes(), search_gap() and search_smooth() know only walls. */
#ifndef CLEW_SEARCH_RULES_H
#define CLEW_SEARCH_RULES_H

#include "grid/field.h"
#include "grid/route.h"
#include "grid/topology.h"

enum algorithm { ALGORITHM_AUTO, ALGORITHM_FLOOD, ALGORITHM_ASTAR };

struct rules {
    enum algorithm algorithm;
    int moves;    /* 4 or 8. */
    double range; /* Look no further than this cost; INFINITY for no limit. */
    int threads;
    const struct topology *topology; /* Borrowed; NULL for a plain map. */
};

struct nodes {
    const struct point *items;
    size_t count;
};

static inline struct nodes nodes_of(struct points list)
{
    return (struct nodes){list.items, list.count};
}

#endif
