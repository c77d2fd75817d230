/* Points and rectangles as they are typed: any of their numbers may be in percent of the map. */
#ifndef CLEW_GRID_PERCENT_H
#define CLEW_GRID_PERCENT_H

#include "base/numbers.h"
#include "grid/grid.h"

enum { HUNDRED_PERCENT = 1000000000 }; /* Fine enough to name any cell of any map. */

/* A bit for each number that is a share of HUNDRED_PERCENT. */
enum percents { PERCENT_X = 1, PERCENT_Y = 2, PERCENT_WIDTH = 4, PERCENT_HEIGHT = 8 };

/* Two numbers with their fractions, which a map in metres needs. See grid/units.h. */
struct coordinates {
    double x, y;
    bool has_floor;
    int floor;
};

struct typed_area {
    struct rectangle numbers; /* In whole numbers. */
    unsigned percents;
    struct coordinates corner, size; /* As typed. The size is 0 if only a point was. */
};

static inline int percent_of(int64_t share, int size)
{
    return (int)(share * size / HUNDRED_PERCENT);
}

/* The position on a map of this size. 100% is the last column or row. */
static inline struct point point_resolved(struct point at, unsigned percents, struct point size)
{
    if (percents & PERCENT_X)
        at.x = min_int(percent_of(at.x, size.x), size.x - 1);
    if (percents & PERCENT_Y)
        at.y = min_int(percent_of(at.y, size.y), size.y - 1);
    return at;
}

/* Measured between the rounded edges, so that 0% + 50% and 50% + 50% leave nothing out. */
static inline int length_resolved(int first_share, int share, int size)
{
    return max_int(percent_of((int64_t)first_share + share, size) - percent_of(first_share, size),
                   1);
}

static inline struct rectangle area_resolved(struct typed_area typed, struct point size)
{
    struct rectangle area = typed.numbers;
    struct point corner = point_resolved((struct point){area.x, area.y}, typed.percents, size);
    if (typed.percents & PERCENT_WIDTH)
        area.width = length_resolved(typed.percents & PERCENT_X ? area.x : 0, area.width, size.x);
    if (typed.percents & PERCENT_HEIGHT)
        area.height = length_resolved(typed.percents & PERCENT_Y ? area.y : 0, area.height, size.y);
    return (struct rectangle){corner.x, corner.y, area.width, area.height};
}

#endif
