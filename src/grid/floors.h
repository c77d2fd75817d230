/* The floors of a map. They lie side by side in one grid, the lowest first, with walls between. */
#ifndef CLEW_GRID_FLOORS_H
#define CLEW_GRID_FLOORS_H

#include "grid/grid.h"

enum { LEAST_FLOOR_GAP = 2 }; /* So that a step off one floor is told from a step off the next. */

/* Zeroed for a flat map. */
struct floors {
    int count;
    int width, height; /* Of each. */
    int pitch;         /* Columns from one to the next. */
};

static inline struct rectangle floor_area(struct floors floors, int floor)
{
    return (struct rectangle){floor * floors.pitch, 0, floors.width, floors.height};
}

/* Where a cell is if the floors are written one below the other, and the reverse. */
static inline struct point floors_stacked(struct floors floors, struct point cell)
{
    if (floors.count == 0)
        return cell;
    return (struct point){cell.x % floors.pitch, cell.y + cell.x / floors.pitch * floors.height};
}

static inline struct point floors_unstacked(struct floors floors, struct point cell)
{
    return (struct point){cell.x + cell.y / floors.height * floors.pitch, cell.y % floors.height};
}

/* Steps through the rows of a map of that size, floor by floor: `for (struct rectangle row = {0};
 * floors_next_row(floors, size, &row);)`. */
bool floors_next_row(struct floors floors, struct point size, struct rectangle *row);

/* Replaces a grid of stacked floors by one with the floors side by side. */
bool floors_unstack(struct floors floors, struct grid *grid, struct error *error);

/* Opens or closes the cells between the floors. */
void floors_fill_gaps(struct floors floors, struct grid *grid, bool open);

#endif
