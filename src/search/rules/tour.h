/* The engine for a route that collects targets. */
#ifndef CLEW_SEARCH_RULES_TOUR_H
#define CLEW_SEARCH_RULES_TOUR_H

#include "search/rules.h"

/* As search_route(), under a topology that has targets. With no goals, the route ends where it has
 * all the targets and waypoints. */
bool tour_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                struct nodes goals, struct route *route, struct error *error);

#endif
