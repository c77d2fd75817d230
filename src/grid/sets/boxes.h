/* Arithmetic on rectangles and points. */
#ifndef CLEW_GRID_SETS_BOXES_H
#define CLEW_GRID_SETS_BOXES_H

#include <math.h>

#include "base/numbers.h"
#include "grid/grid.h"

static inline double point_distance(struct point a, struct point b)
{
    double dx = (double)a.x - b.x, dy = (double)a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

static inline struct rectangle box_between(int left, int top, int right, int bottom)
{
    return (struct rectangle){left, top, max_int(right - left, 0), max_int(bottom - top, 0)};
}

static inline struct rectangle box_around(struct point middle, int radius)
{
    return (struct rectangle){middle.x - radius, middle.y - radius, 2 * radius + 1, 2 * radius + 1};
}

/* Just beyond the last column, and the last row. */
static inline int box_right(struct rectangle box)
{
    return box.x + box.width;
}

static inline int box_bottom(struct rectangle box)
{
    return box.y + box.height;
}

static inline int64_t box_area(struct rectangle box)
{
    return (int64_t)box.width * box.height;
}

static inline int box_long_side(struct rectangle box)
{
    return max_int(box.width, box.height);
}

static inline int box_short_side(struct rectangle box)
{
    return min_int(box.width, box.height);
}

static inline struct point box_middle(struct rectangle box)
{
    return (struct point){box.x + box.width / 2, box.y + box.height / 2};
}

/* How many cells lie along the sides of a box that is at least 2 each way. */
static inline int box_rim_length(struct rectangle box)
{
    return 2 * (box.width + box.height) - 4;
}

/* The cell at a place along them, clockwise from the top left and round again. */
static inline struct point box_rim_cell(struct rectangle box, int place)
{
    int across = box.width - 1, down = box.height - 1;
    place %= box_rim_length(box);
    if (place < across + down)
        return (struct point){box.x + min_int(place, across), box.y + max_int(place - across, 0)};
    place -= across + down;
    return (struct point){box.x + max_int(across - place, 0),
                          box.y + down - max_int(place - across, 0)};
}

/* A negative margin shrinks it. */
static inline struct rectangle box_grown(struct rectangle box, int margin)
{
    return box_between(box.x - margin, box.y - margin, box_right(box) + margin,
                       box_bottom(box) + margin);
}

static inline struct rectangle box_overlap(struct rectangle a, struct rectangle b)
{
    return box_between(max_int(a.x, b.x), max_int(a.y, b.y), min_int(box_right(a), box_right(b)),
                       min_int(box_bottom(a), box_bottom(b)));
}

/* The box round both. One of no width counts as none. */
static inline struct rectangle box_union(struct rectangle a, struct rectangle b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    return box_between(min_int(a.x, b.x), min_int(a.y, b.y), max_int(box_right(a), box_right(b)),
                       max_int(box_bottom(a), box_bottom(b)));
}

static inline bool box_holds(struct rectangle outer, struct rectangle inner)
{
    return box_area(box_overlap(outer, inner)) == box_area(inner);
}

/* The point of a box that is nearest to `at`. */
static inline struct point box_nearest(struct rectangle box, struct point at)
{
    return (struct point){clamp_int(at.x, box.x, box_right(box) - 1),
                          clamp_int(at.y, box.y, box_bottom(box) - 1)};
}

#endif
