/* --smooth on a level. */
#ifndef CLEW_APP_SOLVE_SMOOTHING_H
#define CLEW_APP_SOLVE_SMOOTHING_H

#include "app/solve/level.h"

/* As search_smooth() on the searched grid. Where that is coarser than the input, the legs between
 * the points that are printed also touch no wall of the input. */
bool level_smooth(const struct level *level, const struct route *routes, size_t count,
                  struct route *smoothed, struct error *error);

#endif
