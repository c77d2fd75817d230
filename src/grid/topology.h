/* The rules of movement that go beyond walls and costs. A plain map has no topology.
 *
 * It speaks of the nodes of one grid, in the grid's cells. A node that it names need not be open:
 * walls are read from the grid at each search, so the grid may be edited under it. */
#ifndef CLEW_GRID_TOPOLOGY_H
#define CLEW_GRID_TOPOLOGY_H

#include "grid/floors.h"

/* Each key may double the states of a search, and each waypoint adds as many again. */
enum { MAX_KEYS = 16, MAX_WAYPOINTS = 4095 };
enum { MAX_TARGETS = 4096 }; /* A tour keeps the distance between each two. */

enum { FACING_ANY = 8 }; /* In place of a direction: the next move pays for no turn. */

enum feature_kind {
    FEATURE_WAYPOINT, /* The value is the number of the waypoint, */
    FEATURE_TELEPORT, /* of the group, */
    FEATURE_KEY,      /* of the key, */
    FEATURE_DOOR,     /* or of a key that opens it; */
    FEATURE_EXITS,    /* the directions in which the node can be left, a bit each; */
    FEATURE_TARGET,   /* the number of the target; */
    FEATURE_STAIRS,   /* 0; */
    FEATURE_TUNNEL,   /* or the grid_node_number() of the other end. */
};

/* What is special about a node. A node may have several. */
struct feature {
    enum feature_kind kind;
    uint32_t value;
    uint32_t next; /* The index of the node's next feature, or 0. */
};

struct node_sets {
    struct points *items;
    size_t count, capacity;
};

struct topology {
    /* The caller sets these. */
    bool wraps_x, wraps_y; /* At step 2 the outer wall must be open on both sides. */
    bool cuts_corners;     /* With 8 moves. At step 2, one way round must still be open. */
    double diagonal_cost;  /* With 8 moves; 0 for the square root of 2. */
    double turn_cost;      /* Of a quarter turn. Both costs are rounded to 1 / COST_SCALE. */
    int facing;            /* At the start: a direction, or FACING_ANY. */

    struct floors floors;
    bool needs_stairs; /* Otherwise every node is joined to those above and below it. */

    /* topology_add() and topology_add_tunnel() fill these in. */
    struct points targets;
    struct node_sets waypoints, teleports;
    uint32_t keys, doors;    /* A bit for each key that lies somewhere, and that opens something. */
    uint32_t target_keys;    /* See topology_track_targets(). */
    unsigned kinds;          /* A bit for each feature_kind in use. Searches ignore the others. */
    struct grid featured;    /* The set of nodes that have a feature. */
    uint32_t *first_feature; /* By grid_node_number(). */
    struct feature *features;
    size_t feature_count, feature_capacity;
};

/* With no rules yet. The caller destroys it, also after a failure. */
bool topology_create(struct topology *topology, const struct grid *grid, struct error *error);
void topology_destroy(struct topology *topology);

/* Gives a node a feature other than a tunnel. Numbers count from 0, and leave no gaps.
 * - Waypoints are passed in the order of their numbers, each by standing on any of its nodes.
 * - From a node of a teleport group, one step leads to any other. It costs what entering that
 *   node costs, and keeps the facing.
 * - A door is like a wall until the route has stood on any key that opens it.
 * - Exits limit moves and tunnels, but not teleports.
 * - Targets are all visited, in any order, before a goal. A node is one target at most.
 * - Stairs that lie one above the other are joined by a step, which is like a teleport's.
 * Fails past MAX_KEYS, MAX_WAYPOINTS or MAX_TARGETS. */
bool topology_add(struct topology *topology, struct point node, enum feature_kind kind,
                  size_t value, struct error *error);

/* Joins two nodes of one row or column, both ways. The jump costs as many moves into its far end
 * as it is long, and turns like a move. */
bool topology_add_tunnel(struct topology *topology, struct point a, struct point b,
                         struct error *error);

/* A shallow copy with only the rules that join nodes, so that every step can be made both ways. */
struct topology topology_links_only(const struct topology *topology);

static inline bool topology_has(const struct topology *topology, enum feature_kind kind)
{
    return topology->kinds >> kind & 1;
}

/* A node's first feature of a kind, or with `after` the next one; or NULL. */
static inline const struct feature *topology_feature(const struct topology *topology,
                                                     struct point node, enum feature_kind kind,
                                                     const struct feature *after)
{
    if (!topology_has(topology, kind) || !grid_open(&topology->featured, node.x, node.y))
        return NULL;
    uint32_t at =
        after ? after->next : topology->first_feature[grid_node_number(&topology->featured, node)];
    while (at && topology->features[at].kind != kind)
        at = topology->features[at].next;
    return at ? &topology->features[at] : NULL;
}

static inline uint32_t topology_useful_keys(const struct topology *topology)
{
    return topology->keys & topology->doors;
}

/* Whether walls and costs alone say where one can go. */
bool topology_is_plain(const struct topology *topology);

/* Makes each target a key that a search keeps track of, in a shallow copy, and gives their bits. */
bool topology_track_targets(struct topology *copy, uint32_t *bits, struct error *error);

/* The useful keys that one gets on a node. */
uint32_t topology_pickups(const struct topology *topology, struct point node);

/* The keys that lie on a node, or those that open it: a bit each. */
uint32_t topology_keys_at(const struct topology *topology, struct point node,
                          enum feature_kind kind);

bool topology_is_waypoint(const struct topology *topology, struct point node, size_t number);

/* Someone on the way: a node, and all that the rules remember of how it was reached. */
struct walker {
    struct point node;
    uint32_t keys;   /* Held, a bit each. Those that open nothing are left out. */
    uint32_t passed; /* How many waypoints. */
    int facing;      /* Always FACING_ANY where turns are free. */
};

/* One who begins at a node. `topology` may be NULL. */
struct walker walker_start(const struct topology *topology, struct point node);

/* Takes the keys and passes the waypoints of the walker's node. */
void walker_collect(const struct topology *topology, struct walker *walker);

/* Whether one walker has all the keys and waypoints of another. */
static inline bool walker_has_all(struct walker walker, struct walker other)
{
    return (other.keys & ~walker.keys) == 0 && walker.passed >= other.passed;
}

#endif
