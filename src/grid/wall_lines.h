/* The walls of a maze as straight lines with round ends, in pixels. */
#ifndef CLEW_GRID_WALL_LINES_H
#define CLEW_GRID_WALL_LINES_H

#include <stddef.h>

#include "grid/vector.h"

struct wall_lines {
    struct segment *items;
    size_t count, capacity;
    double width;
    struct segment doors[2]; /* One pixel of the way in, at the start and at the goal. */
};

#endif
