/* What a straight leg between two nodes costs, and where a waypoint between two legs is best. */
#ifndef CLEW_SEARCH_LEGS_H
#define CLEW_SEARCH_LEGS_H

#include "grid/route.h"

/* A further test that a leg between two nodes must pass, unless it is a single move. */
struct leg_filter {
    bool (*allows)(const void *context, struct point from, struct point to); /* Or NULL. */
    const void *context;
};

struct leg_rules {
    const struct grid *grid;
    struct leg_filter filter;
};

/* INFINITY if the leg is not allowed. A single move costs what it costs in a search. */
double leg_cost(const struct leg_rules *rules, struct point from, struct point to);

/* Whether one leg can replace the first `moves` moves of a route at no greater cost. */
bool leg_is_shortcut(const struct leg_rules *rules, const struct point *nodes, size_t moves);

/* Moves a waypoint to where its two legs cost less. Returns false if it is better left out. */
bool leg_improve_waypoint(const struct leg_rules *rules, struct point from, struct point *waypoint,
                          struct point to);

#endif
