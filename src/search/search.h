/* Cheapest routes and cost fields. All points are open nodes of the grid. */
#ifndef CLEW_SEARCH_SEARCH_H
#define CLEW_SEARCH_SEARCH_H

#include "search/plain/astar.h"
#include "search/trace.h"

/* The cost from each node to the nearest source, or with `outward` from the source to it.
 * Under a topology it is that of a whole route, which begins with no keys and passes all the
 * waypoints. An inward field then holds every set of keys, and is refused if they are too many. */
bool search_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                  bool outward, struct field *field, struct error *error);

/* The cheapest route from any start to any goal: the one that field_direction() would give, from
 * the first of the cheapest starts. Finding none is no error. Targets are not collected: see
 * tour.h. If `explored` is not NULL it is created as the set of nodes that the flood, or A* if that
 * is asked for, looked at. */
bool search_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                  struct nodes goals, struct route *route, struct grid *explored,
                  struct error *error);

#endif
