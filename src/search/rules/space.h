/* The graph that a grid and a topology make. All that the rules mean is in space_successors().
 *
 * A state is a walker, packed into a number. A teleport group is a state of its own, its hub: one
 * enters it for nothing and leaves it to any member, so a group of n nodes has 2n edges. */
#ifndef CLEW_SEARCH_RULES_SPACE_H
#define CLEW_SEARCH_RULES_SPACE_H

#include "search/rules.h"
#include "search/rules/state_table.h"

struct space {
    const struct grid *grid;
    struct topology topology; /* A shallow copy. */
    int moves;
    uint32_t columns, node_count;

    struct move_costs weights; /* Gives the weight of a node, as its distance in a straight move. */
    uint64_t straight, diagonal; /* The distance of a move, for each unit of weight. */
    uint64_t eighth_turn;
    struct move_costs units; /* Only for turning distances into costs, and back. */
};

/* The rules must have a topology. Fails if the costs are too fine to count exactly. */
bool space_init(struct space *space, const struct grid *grid, const struct rules *rules,
                struct error *error);

/* From the lowest bits up: the place, which is a node's number or node_count + a teleport group;
 * the facing; the waypoints passed; the keys. */
enum { STATE_PASSED = 36, STATE_KEYS = 48 };

static inline uint64_t state_at(uint32_t place, struct walker walker)
{
    return place | (uint64_t)walker.facing << STATE_FACING |
           (uint64_t)walker.passed << STATE_PASSED | (uint64_t)walker.keys << STATE_KEYS;
}

static inline uint64_t space_state(const struct space *space, struct walker walker)
{
    return state_at((uint32_t)grid_node_number(space->grid, walker.node), walker);
}

static inline uint32_t state_place(uint64_t state)
{
    return (uint32_t)state;
}

static inline uint32_t state_passed(uint64_t state)
{
    return state >> STATE_PASSED & MAX_WAYPOINTS;
}

static inline int state_facing(uint64_t state)
{
    return (int)(state >> STATE_FACING & 15);
}

static inline uint64_t state_turned(uint64_t state, int facing)
{
    return state ^ (uint64_t)(state_facing(state) ^ facing) << STATE_FACING;
}

static inline bool space_is_hub(const struct space *space, uint64_t state)
{
    return state_place(state) >= space->node_count;
}

static inline struct point space_node(const struct space *space, uint32_t place)
{
    return grid_node(space->grid, (int)(place % space->columns), (int)(place / space->columns));
}

/* For a hub, all but the node is right. */
static inline struct walker space_walker(const struct space *space, uint64_t state)
{
    return (struct walker){.node = space_node(space, state_place(state)),
                           .keys = (uint32_t)(state >> STATE_KEYS),
                           .passed = state_passed(state),
                           .facing = state_facing(state)};
}

/* The facings that a walker can have, a bit each. */
unsigned space_facings(const struct space *space);

/* The distance of turning from a facing to a direction. */
static inline uint64_t space_turn(const struct space *space, int facing, int direction)
{
    static const int EIGHTHS[8] = {0, 2, 4, 6, 1, 3, 5, 7}; /* From north, by direction. */
    if (facing == FACING_ANY)
        return 0;
    int angle = (EIGHTHS[facing] - EIGHTHS[direction]) & 7;
    return space->eighth_turn * (uint64_t)min_int(angle, 8 - angle);
}

/* Steps through the facings and the sets of keys, from the lowest facing with no keys. After the
 * last it comes back to that, and returns false. */
bool space_next_variant(const struct space *space, struct walker *walker);

struct edge {
    uint64_t state, distance; /* The state is that at the other end. */
    enum jump jump;
    int direction; /* Or TELEPORTS, GOES_UP or GOES_DOWN. */
};

/* Returns false to stop. */
typedef bool edge_visitor(void *context, const struct edge *edge);

/* Visits the edges that leave a state, in the order that breaks ties; or with `reverse`, those
 * that enter it. Returns false if it was stopped. */
bool space_successors(const struct space *space, uint64_t state, bool reverse, edge_visitor *visit,
                      void *context);

#endif
