/* A route over the nodes of a grid. */
#ifndef CLEW_GRID_ROUTE_H
#define CLEW_GRID_ROUTE_H

#include "grid/grid.h"

struct route {
    bool found;
    struct point from, to; /* Nodes. `to`, `steps` and `cost` hold only if found. */
    size_t steps;
    double cost;

    /* The nodes from `from` to `to`, or the waypoints of a smoothed route. NULL where only the
     * measures were asked for. */
    struct point *nodes;
    size_t count;

    /* Routes that merge share their tail: this one's last node is node `joins_at` of `joins`,
     * and it goes on from there. NULL if the route is whole. */
    const struct route *joins;
    size_t joins_at;
};

/* Makes a copy that has all its nodes to itself. */
bool route_unfold(const struct route *route, struct route *whole, struct error *error);
void route_destroy(struct route *route);

#endif
