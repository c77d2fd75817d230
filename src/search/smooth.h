/* Straight legs in place of a staircase. */
#ifndef CLEW_SEARCH_SMOOTH_H
#define CLEW_SEARCH_SMOOTH_H

#include "grid/route.h"

/* Makes `smoothed` from a whole route: nodes joined by legs that touch no wall or
 * wall corner. `steps` counts the legs, and `cost` is measured along them, in steps of the grid,
 * and is never more than the route's. */
bool search_smooth(const struct grid *grid, const struct route *route, struct route *smoothed,
                   struct error *error);

#endif
