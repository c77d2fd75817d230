/* Many routes on one map, each with its own start and goal. */
#ifndef CLEW_SEARCH_QUERIES_H
#define CLEW_SEARCH_QUERIES_H

#include "search/search.h"

/* Takes routes with only `from` and `to` set, and fills each in as router_find() would. Routes to
 * the same goal may join one another. The caller destroys them, also after a failure. */
bool search_queries(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error);

/* The same, but fills in only `found`, `cost` and `steps`. Preprocesses the map when there are
 * enough queries to repay it. */
bool search_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error);

#endif
