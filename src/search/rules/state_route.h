/* The engine for a route under a topology. */
#ifndef CLEW_SEARCH_RULES_STATE_ROUTE_H
#define CLEW_SEARCH_RULES_STATE_ROUTE_H

#include "search/rules.h"

/* What a search looked at. */
struct effort {
    struct grid *explored; /* Its nodes are added to this set, unless that is NULL. */
    size_t states;
};

/* As search_route(). There must be a start. */
bool state_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                 struct nodes goals, struct route *route, struct effort *effort,
                 struct error *error);

/* The cheapest way, which must exist, from the starts, or if there are none from the walker, to the
 * node of `needs` with all that it has. Moves the walker there. */
bool state_leg(const struct grid *grid, const struct rules *rules, struct nodes starts,
               struct walker *walker, struct walker needs, struct route *route,
               struct error *error);

#endif
