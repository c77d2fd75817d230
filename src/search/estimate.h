/* A*'s estimate on a plain map: the distance to the nearest of some nodes, if there were no walls
 * and all ground were the cheapest. */
#ifndef CLEW_SEARCH_ESTIMATE_H
#define CLEW_SEARCH_ESTIMATE_H

#include <stdlib.h>

#include "search/rules.h"

/* More nodes than this share boxes, so that an estimate takes constant time. */
enum { MAX_ESTIMATE_BOXES = 8 };

struct estimate {
    struct node_box {
        struct point least, most;
    } boxes[MAX_ESTIMATE_BOXES]; /* Every node lies in one. */
    size_t count;
    uint64_t straight, aside; /* Of a cell along the longer axis, and along the shorter. */
    int halve;
};

struct estimate estimate_to(struct nodes nodes, const struct grid *grid,
                            const struct move_costs *move_costs);

static inline uint64_t estimate_to_box(const struct estimate *estimate, const struct node_box *box,
                                       struct point node)
{
    int dx = max_int(max_int(box->least.x - node.x, node.x - box->most.x), 0) >> estimate->halve;
    int dy = max_int(max_int(box->least.y - node.y, node.y - box->most.y), 0) >> estimate->halve;
    return (uint64_t)max_int(dx, dy) * estimate->straight +
           (uint64_t)min_int(dx, dy) * estimate->aside;
}

/* There must be a node. */
static inline uint64_t estimate_from(const struct estimate *estimate, struct point node)
{
    uint64_t least = estimate_to_box(estimate, estimate->boxes, node);
    for (size_t i = 1; i < estimate->count; i++) {
        uint64_t own = estimate_to_box(estimate, &estimate->boxes[i], node);
        least = own < least ? own : least;
    }
    return least;
}

#endif
