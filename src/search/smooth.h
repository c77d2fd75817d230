/* Straight legs in place of a staircase. */
#ifndef CLEW_SEARCH_SMOOTH_H
#define CLEW_SEARCH_SMOOTH_H

#include "search/legs.h"

/* Makes a smoothed route for each found route: nodes joined by legs that touch no wall or wall
 * corner. `steps` counts the legs. `cost` is measured along them, in steps of the grid, and is
 * never more than the route's.
 *
 * Routes may join others of the same array. The smoothed routes then share their tails too, but
 * each is what it would be alone. The caller destroys them, also after a failure. */
bool search_smooth(const struct grid *grid, struct leg_filter filter, const struct route *routes,
                   size_t count, struct route *smoothed, struct error *error);

#endif
