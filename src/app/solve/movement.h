/* The rules of movement on a level: from the options and the named cells to a topology. */
#ifndef CLEW_APP_SOLVE_MOVEMENT_H
#define CLEW_APP_SOLVE_MOVEMENT_H

#include "app/solve/level_places.h"

/* Once, before a grid is chosen. Finds the named colours of a picture, warns of names that have
 * no cells, and drops a lattice whose cells do not show them. */
bool movement_prepare(struct level *level, struct error *error);

/* Makes the level's topology for the maze that is searched. A plain map gets none. */
bool movement_apply(struct level *level, struct error *error);

/* The name of the key with this number. */
const struct cell_name *movement_key_name(const struct level *level, int key);

#endif
