/* Cheapest routes and cost fields. All points are open nodes of the grid. */
#ifndef CLEW_SEARCH_SEARCH_H
#define CLEW_SEARCH_SEARCH_H

#include "grid/field.h"
#include "grid/route.h"

enum algorithm { ALGORITHM_AUTO, ALGORITHM_FLOOD, ALGORITHM_ASTAR };

struct rules {
    enum algorithm algorithm;
    int moves;    /* 4 or 8. */
    double range; /* Look no further than this cost; INFINITY for no limit. */
    int threads;
};

struct nodes {
    const struct point *items;
    size_t count;
};

static inline struct nodes nodes_of(struct points list)
{
    return (struct nodes){list.items, list.count};
}

/* The cost from each node to the nearest source, or with `outward` from the source to it. */
bool search_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                  bool outward, struct field *field, struct error *error);

/* The cheapest route from any start to any goal: the one that field_direction() would give, from
 * the first of the cheapest starts. Finding none is no error. If `explored` is not NULL it is
 * created as the set of nodes that the flood, or A* if that is asked for, looked at. */
bool search_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                  struct nodes goals, struct route *route, struct grid *explored,
                  struct error *error);

/* Walks each start down an inward field, into `routes`, one per start. A route that meets an
 * earlier one joins it, so the work and memory are those of the nodes covered. */
bool search_trace(const struct field *field, struct nodes starts, struct route *routes,
                  struct error *error);

/* A* for one query after another: each costs what it explores, not a clearing of the map. */
struct router;
struct router *router_create(const struct grid *grid, const struct rules *rules,
                             struct error *error);
bool router_find(struct router *router, struct point from, struct point to, struct route *route,
                 struct error *error);
void router_destroy(struct router *router);

#endif
