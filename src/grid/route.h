/* A route over the nodes of a grid. */
#ifndef CLEW_GRID_ROUTE_H
#define CLEW_GRID_ROUTE_H

#include <stdbool.h>
#include <stddef.h>

#include "grid/grid.h"

struct gap {
    bool connected; /* If so, nothing else is of use. */
    struct grid regions[2];
    size_t sizes[2];         /* Nodes in the region of each. */
    struct point closest[2]; /* A node of each. */
};

static inline void gap_destroy(struct gap *gap)
{
    grid_destroy(&gap->regions[0]);
    grid_destroy(&gap->regions[1]);
}

struct maze_stats {
    bool unique;
    size_t loops, dead_ends, decisions, rooms;
};

/* How a step is made. */
enum jump { JUMP_NONE, JUMP_TELEPORT, JUMP_TUNNEL, JUMP_WRAP, JUMP_UP, JUMP_DOWN };

/* Whether a step leads to a node that is not drawn next to the last, in no direction of the map. */
static inline bool jump_is_leap(enum jump jump)
{
    return jump == JUMP_TELEPORT || jump == JUMP_UP || jump == JUMP_DOWN;
}

/* Why no route collects all the targets. */
enum miss {
    MISS_NONE,      /* No target is to blame. */
    MISS_UNREACHED, /* There is no way to the target, */
    MISS_TRAP,      /* or none from it to a goal, */
    MISS_RIVAL,     /* or none that has all the others too. */
};

/* A number of routes: mantissa * 2^exponent. It is exact while the exponent is 0. */
struct route_count {
    uint64_t mantissa, exponent;
};

struct route {
    bool found;
    struct point from, to; /* Nodes. `to`, `steps` and `cost` hold only if found. */
    size_t steps;
    double cost;

    /* The nodes from `from` to `to`, or the waypoints of a smoothed route. NULL where only the
     * measures were asked for. */
    struct point *nodes;
    size_t count;
    uint8_t *jumps; /* Read with route_jump(). May be NULL if there is none. */

    /* Routes that merge share their tail: this one's last node is node `joins_at` of `joins`,
     * and it goes on from there. NULL if the route is whole, as all are under a topology. */
    const struct route *joins;
    size_t joins_at;

    bool is_unproven; /* It visits the targets in an order that may not be the cheapest. */
    enum miss miss;   /* If it was not found, with the target in `to`. */
};

/* How node `index` is reached from the one before it. A jump is one step. */
static inline enum jump route_jump(const struct route *route, size_t index)
{
    return route->jumps ? (enum jump)route->jumps[index] : JUMP_NONE;
}

/* A place on a route: node `index` of `route`. */
struct route_cursor {
    const struct route *route;
    size_t index;
};

/* The place so many moves on. At or beyond a join, it is given on the route that was joined. */
static inline struct route_cursor route_advance(struct route_cursor cursor, size_t moves)
{
    cursor.index += moves;
    while (cursor.route->joins && cursor.index >= cursor.route->count - 1) {
        cursor.index = cursor.index - (cursor.route->count - 1) + cursor.route->joins_at;
        cursor.route = cursor.route->joins;
    }
    return cursor;
}

/* Adds a node to a route that is being built. `capacity` begins as 0. */
bool route_append(struct route *route, size_t *capacity, struct point node, enum jump jump,
                  struct error *error);

/* Marks such a route as found, and sets its ends and measures. */
void route_finish(struct route *route, double cost);

/* Makes a copy that has all its nodes to itself. */
bool route_unfold(const struct route *route, struct route *whole, struct error *error);
void route_destroy(struct route *route);

#endif
