/* What every search is given. All points are open nodes of the grid. */
#ifndef CLEW_SEARCH_RULES_H
#define CLEW_SEARCH_RULES_H

#include "grid/field.h"
#include "grid/route.h"

enum algorithm { ALGORITHM_AUTO, ALGORITHM_FLOOD, ALGORITHM_ASTAR };

struct rules {
    enum algorithm algorithm;
    int moves;    /* 4 or 8. */
    double range; /* Look no further than this cost; INFINITY for no limit. */
    int threads;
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
