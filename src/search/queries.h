/* The costs of many routes on one map, where the routes themselves are not wanted. */
#ifndef CLEW_SEARCH_QUERIES_H
#define CLEW_SEARCH_QUERIES_H

#include "search/search.h"

/* Takes routes with `from` and `to` set, and fills in `found`, `cost` and `steps` just as
 * router_find() would. Preprocesses the map when there are enough queries to repay it. */
bool search_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error);

#endif
