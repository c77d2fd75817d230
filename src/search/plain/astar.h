/* The engine for a route that looks at little of the map. A router is its state. */
#ifndef CLEW_SEARCH_PLAIN_ASTAR_H
#define CLEW_SEARCH_PLAIN_ASTAR_H

#include "search/rules.h"

/* A* for one query after another: each costs what it explores, not a clearing of the map. */
struct router;
struct router *router_create(const struct grid *grid, const struct rules *rules,
                             struct error *error);
bool router_find(struct router *router, struct point from, struct point to, struct route *route,
                 struct error *error);
void router_destroy(struct router *router);

/* As search_route(). There must be a start. */
bool astar_route(struct router *router, struct nodes starts, struct nodes goals,
                 struct route *route, struct error *error);

/* How many nodes the last search looked at. */
size_t astar_count_explored(const struct router *router);

/* Adds the nodes that the last search looked at to a set. Only for a plain map. */
void astar_mark_explored(const struct router *router, struct grid *explored);

#endif
