/* The mapping between the numbers that users type and read, and positions of the input. On most
 * maps they are the same. A robot's map is measured in metres from an origin, with y up.
 * A point on a map of floors is X,Y,Z. */
#ifndef CLEW_GRID_INPUT_UNITS_H
#define CLEW_GRID_INPUT_UNITS_H

#include "base/numbers.h"
#include "base/print.h"
#include "grid/floors.h"
#include "grid/grid.h"

enum { HUNDRED_PERCENT = 1000000000 }; /* Fine enough to name any cell of any map. */

/* A bit for each number that is a share of HUNDRED_PERCENT. */
enum percents { PERCENT_X = 1, PERCENT_Y = 2, PERCENT_WIDTH = 4, PERCENT_HEIGHT = 8 };

/* Two numbers with their fractions, which a map in metres needs. See grid/input/units.h. */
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

/* Zeroed for a flat map that is not in metres. */
struct units {
    double resolution;         /* Metres per pixel. */
    struct coordinates origin; /* The outer corner of the bottom left pixel. */
    double yaw;                /* Radians that the map is turned anticlockwise about the origin. */
    int height;                /* Of the map, in pixels. */
    struct floors floors;
};

static inline bool units_are_metres(const struct units *units)
{
    return units->resolution > 0;
}

/* The position for a typed point, on or off a map of this size. Only metres may have fractions. */
bool units_point(const struct units *units, struct coordinates typed, unsigned percents,
                 struct point size, struct point *at, struct error *error);

/* The same for a rectangle. In metres, it is typed by its bottom left corner, and has every pixel
 * that it overlaps. */
bool units_area(const struct units *units, struct typed_area typed, struct point size,
                struct rectangle *area, struct error *error);

/* A typed distance in the input's units, and the reverse. */
double units_to_input(const struct units *units, double distance);
double units_from_input(const struct units *units, double distance);

/* Returned by value, so that `units_text(units, at).text` can be an argument of printf. */
struct point_text {
    char text[3 * NUMBER_SIZE];
};

/* A position as X,Y or X,Y,Z. In metres, that is the centre of its pixel. */
struct point_text units_text(const struct units *units, struct point at);

/* The lowest and highest corners of the box round a map in metres, as X,Y. */
void units_extent(const struct units *units, struct point size, struct point_text corners[2]);

#endif
