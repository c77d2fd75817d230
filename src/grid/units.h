/* The mapping between the numbers that users type and read, and positions of the input. On most
 * maps they are the same. A robot's map is measured in metres from an origin, with y up.
 * A point on a map of floors is X,Y,Z. */
#ifndef CLEW_GRID_UNITS_H
#define CLEW_GRID_UNITS_H

#include "base/print.h"
#include "grid/floors.h"
#include "grid/percent.h"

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
