/* A JSON list of grids that are the floors of one map. */
#ifndef CLEW_FORMATS_JSON_FLOORS_H
#define CLEW_FORMATS_JSON_FLOORS_H

#include "formats/json_grid.h"

/* Starts zeroed. The owner destroys the `rows`. */
struct json_floors {
    const struct tree *list;
    struct tree *rows; /* Of all the floors. */
    int count;
};

/* Finds the first such list, and adds the grid of all its rows. */
bool json_floors_find(const struct tree *root, struct json_floors *floors, struct json_grids *grids,
                      struct error *error);

/* Replaces the stated ends by those that have a floor, as positions in that grid. */
bool json_floors_state(const struct json_floors *floors, const struct json_grid *grid,
                       struct stated *stated, struct error *error);

#endif
