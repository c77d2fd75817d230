/* All the cheapest routes at once. */
#ifndef CLEW_SEARCH_MEASURE_TIES_H
#define CLEW_SEARCH_MEASURE_TIES_H

#include "search/rules.h"

/* Counts the cheapest routes from any start to any goal, as different sequences of nodes. Adds the
 * cells that they cover to `cells`, unless that is NULL. */
bool search_ties(const struct grid *grid, const struct rules *rules, struct nodes starts,
                 struct nodes goals, struct route_count *count, struct grid *cells,
                 struct error *error);

#endif
