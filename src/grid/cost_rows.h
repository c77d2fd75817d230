/* A maze from a cost for each cell, however many different costs there are.
 *
 * Costs are rounded to whole weights, so that sums are exact and ties are true ties. They keep
 * four decimals, and up to nine if the lowest cost needs them to keep four significant digits. A
 * weight is at most 10^9, so a high cost leaves room for fewer. See Costs in clew-maps(5). */
#ifndef CLEW_GRID_COST_ROWS_H
#define CLEW_GRID_COST_ROWS_H

#include "base/notes.h"
#include "grid/maze.h"

/* A matrix of numbers that is read a row at a time, so that no copy of it is needed. */
struct number_rows {
    int width, height;
    /* Stores `width` numbers. It may be asked for a row several times. */
    void (*read)(const struct number_rows *rows, int y, double *numbers);
    const void *source;
    double
        precision; /* Of a stored number, as a share of it; or 0 if it is as exact as a double. */
};

/* The rows of an array in reading order, which is borrowed. */
struct number_rows number_rows_of(const double *numbers, int width, int height);

/* Whether a cost can be that of a kind of terrain with no more rounding than any cost gets. */
bool cost_suits_kinds(double cost);

/* Makes the grid, with no ends. Numbers not above 0, infinities and NaN are walls. A cost never
 * becomes a wall or 0: one that is too small is raised, with a warning, and costs that cannot be
 * kept are refused. The caller checks the size first, and destroys the maze, also after a failure.
 */
bool maze_from_costs(struct maze *maze, const struct number_rows *costs, struct notes *notes,
                     struct error *error);

#endif
