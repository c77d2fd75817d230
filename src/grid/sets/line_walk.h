/* The cells that a straight line between the centres of two cells passes through, in order. */
#ifndef CLEW_GRID_SETS_LINE_WALK_H
#define CLEW_GRID_SETS_LINE_WALK_H

#include <stdlib.h>

#include "grid/grid.h"

struct line_walk {
    struct point at, to;
    struct point sign; /* The direction along each axis: 1 or -1. */
    int64_t dx, dy;    /* The line's extent, without signs. */

    /* Negative if the line leaves `at` through its left or right side, positive if through its top
     * or bottom, and 0 if exactly through a corner. */
    int64_t error;
};

static inline struct line_walk line_walk_begin(struct point from, struct point to)
{
    int64_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    struct point sign = {to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    return (struct line_walk){from, to, sign, dx, dy, dy - dx};
}

static inline bool line_walk_done(const struct line_walk *walk)
{
    return point_equal(walk->at, walk->to);
}

/* Moves to the next cell. The walk must not be done. */
static inline void line_walk_next(struct line_walk *walk)
{
    int64_t error = walk->error;
    if (error <= 0) {
        walk->at.x += walk->sign.x;
        walk->error += 2 * walk->dy;
    }
    if (error >= 0) {
        walk->at.y += walk->sign.y;
        walk->error -= 2 * walk->dx;
    }
}

#endif
