/* --nearest in a game: routes for the agents that cannot reach a goal. */
#ifndef CLEW_APP_SCRIPT_PARTIAL_ROUTES_H
#define CLEW_APP_SCRIPT_PARTIAL_ROUTES_H

#include "app/solve/level.h"
#include "grid/route.h"
#include "grid/topology.h"

struct agent {
    struct walker walker;
    size_t steps;   /* Made so far. */
    uint64_t saved; /* Towards the next step, in the units of app/script/walking.h. */
    /* Its place on a partial route, under --nearest. The route is NULL if it has none. */
    struct route_cursor partial;
};

struct agents {
    struct agent *items;
    size_t count, capacity;
};

/* Owns the routes that agents point into. Starts zeroed. */
struct partial_routes {
    struct route *items;
    size_t count;
};

/* Replaces the routes. Each agent that stands on the floor and has no way in `field` gets one, and
 * the others lose theirs. Agents in the same state share one search. */
bool partial_routes_plan(struct partial_routes *routes, const struct level *level,
                         const struct field *field, struct nodes goals, struct agents agents,
                         struct error *error);
void partial_routes_destroy(struct partial_routes *routes);

/* The next step of the agent's partial route. False at its end. */
bool partial_route_step(const struct level *level, const struct agent *agent, struct step *step);

#endif
