/* One who walks a level in a game. */
#ifndef CLEW_APP_AGENT_H
#define CLEW_APP_AGENT_H

#include "grid/route.h"
#include "grid/topology.h"

struct agent {
    struct walker walker;
    size_t steps;   /* Made so far. */
    uint64_t saved; /* Towards the next step, in the units of app/walking.h. */
    /* Its place on a partial route, under --nearest. The route is NULL if it has none. */
    struct route_cursor partial;
};

struct agents {
    struct agent *items;
    size_t count, capacity;
};

#endif
