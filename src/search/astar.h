/* The engine for a route that looks at little of the map. The router of search.h is its state. */
#ifndef CLEW_SEARCH_ASTAR_H
#define CLEW_SEARCH_ASTAR_H

#include "search/search.h"

/* As search_route(), but gives up after expanding `patience` nodes; `gave_up` then says so. */
bool astar_route(struct router *router, struct nodes starts, struct nodes goals, size_t patience,
                 struct route *route, bool *gave_up, struct error *error);

/* Adds the nodes that the last search looked at to a set. */
void astar_mark_explored(const struct router *router, struct grid *explored);

#endif
