/* The engine for many queries: A* over subgoals, guided by the distances to a few landmarks. */
#ifndef CLEW_SEARCH_PLAIN_LANDMARKS_H
#define CLEW_SEARCH_PLAIN_LANDMARKS_H

#include "search/search.h"

/* Whether the grid allows it, and the queries would repay the preparation. */
bool landmarks_suit(const struct grid *grid, const struct route *routes, size_t count);

/* As search_measure(). */
bool landmarks_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                       size_t count, struct error *error);

#endif
