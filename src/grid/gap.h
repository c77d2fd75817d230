/* Why there is no route: the regions of two nodes, and where they come closest. */
#ifndef CLEW_GRID_GAP_H
#define CLEW_GRID_GAP_H

#include "grid/grid.h"

struct gap {
    bool connected; /* If so, nothing else is of use. */
    struct grid regions[2];
    size_t sizes[2];         /* Nodes in the region of each. */
    struct point closest[2]; /* A node of each. */
};

static inline void gap_destroy(struct gap *gap)
{
    grid_destroy(&gap->regions[0]);
    grid_destroy(&gap->regions[1]);
}

#endif
