/* A number for each node of a grid: a cost, a place in an order, or a region. */
#ifndef CLEW_GRID_FIELD_H
#define CLEW_GRID_FIELD_H

#include "grid/grid.h"

struct field {
    const struct grid *grid; /* Borrowed. */
    int moves;
    bool outward; /* Costs are of walking away from the sources, not to them. */
};

enum { NO_WAY = -1, ARRIVED = -2 };

/* INFINITY for a wall or a node that was not reached. */
double field_value(const struct field *field, struct point node);

/* Whether all values are whole numbers that fit an int32_t. */
bool field_is_whole(const struct field *field);

/* One row of nodes, grid_columns() of them. The first form is for whole fields, and gives -1
 * where the second gives INFINITY. */
void field_row_whole(const struct field *field, int row, int32_t *values);
void field_row(const struct field *field, int row, double *values);

/* In a field of costs, the first direction that lies on a cheapest way to a source; or ARRIVED,
 * or NO_WAY. Every route is traced by this rule. */
int field_direction(const struct field *field, struct point node);

void field_destroy(struct field *field);

#endif
