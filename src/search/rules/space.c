#include "search/rules/space.h"

#include <math.h>
#include <stdlib.h>

#include "grid/exits.h"

unsigned space_facings(const struct space *space)
{
    if (space->eighth_turn == 0)
        return 1U << FACING_ANY;
    return ((1U << space->moves) - 1) | 1U << space->topology.facing;
}

bool space_next_variant(const struct space *space, struct walker *walker)
{
    unsigned facings = space_facings(space), later = facings & (~1U << walker->facing);
    walker->facing = lowest_bit(later ? later : facings);
    if (later)
        return true;
    uint32_t keys = topology_useful_keys(&space->topology);
    walker->keys = (walker->keys - keys) & keys; /* The next subset. */
    return walker->keys != 0;
}

static inline uint64_t weight_of(const struct space *space, struct point node)
{
    return move_distance(&space->weights, space->grid, node, NORTH);
}

static inline uint64_t move_length(const struct space *space, int direction)
{
    return direction < NORTH_WEST ? space->straight : space->diagonal;
}

static inline bool is_featured(const struct space *space, struct point node)
{
    return grid_open(&space->topology.featured, node.x, node.y);
}

static inline bool is_shut(const struct space *space, struct point node, uint32_t keys)
{
    if (!is_featured(space, node))
        return false;
    uint32_t opened_by = topology_keys_at(&space->topology, node, FEATURE_DOOR);
    return opened_by && !(opened_by & keys);
}

static inline bool may_leave(const struct space *space, struct point node, int direction)
{
    const struct feature *exits = topology_feature(&space->topology, node, FEATURE_EXITS, NULL);
    return !exits || exits->value >> direction & 1;
}

/* Brings a node that is just off the map back in at the opposite edge. False if it stays off. */
static inline bool wrap(const struct space *space, struct point *node)
{
    int halve = space->grid->step - 1;
    int width = space->grid->width >> halve << halve;
    int height = space->grid->height >> halve << halve;
    int x = node->x, pitch = space->topology.floors.pitch;
    if (pitch > 0) { /* From the left of the node's own floor. */
        width = space->topology.floors.width;
        x = (x + 1) % pitch - 1;
    }
    if (x < 0 || x >= width) {
        node->x += x < 0 ? width : -width;
        if (!space->topology.wraps_x)
            return false;
    }
    if (node->y < 0 || node->y >= height) {
        node->y += node->y < 0 ? height : -height;
        return space->topology.wraps_y;
    }
    return true;
}

/* Moves a node straight on, if no wall is in the way. */
static bool go_straight(const struct space *space, struct point *node, int dx, int dy)
{
    const struct grid *grid = space->grid;
    struct point from = *node;
    *node = (struct point){from.x + dx * grid->step, from.y + dy * grid->step};
    if (!wrap(space, node) || !grid_open(grid, node->x, node->y))
        return false;
    return grid->step == 1 || (grid_open(grid, from.x + dx, from.y + dy) &&
                               grid_open(grid, node->x - dx, node->y - dy));
}

/* Whether a diagonal can be walked as `first` and then the rest of it. */
static bool can_go_round(const struct space *space, struct walker walker, struct point diagonal,
                         struct point first)
{
    return go_straight(space, &walker.node, first.x, first.y) &&
           !is_shut(space, walker.node, walker.keys) &&
           go_straight(space, &walker.node, diagonal.x - first.x, diagonal.y - first.y);
}

static bool is_way_open(const struct space *space, struct walker walker, int direction)
{
    const struct grid *grid = space->grid;
    struct point way = DIRECTIONS[direction], from = walker.node;
    if (direction < NORTH_WEST)
        return go_straight(space, &from, way.x, way.y);
    struct point to = point_moved(from, direction, grid->step);
    if (!wrap(space, &to) || !grid_open(grid, to.x, to.y))
        return false;
    if (space->topology.cuts_corners && grid->step == 1)
        return true;
    bool across_first = can_go_round(space, walker, way, (struct point){way.x, 0});
    bool down_first = can_go_round(space, walker, way, (struct point){0, way.y});
    if (space->topology.cuts_corners)
        return across_first || down_first;
    return across_first && down_first && !grid_has_post(grid, from.x + way.x, from.y + way.y) &&
           !grid_has_post(grid, to.x - way.x, to.y - way.y);
}

/* Whether a node is at an edge that wraps. */
static inline bool is_on_seam(const struct space *space, struct point node)
{
    const struct grid *grid = space->grid;
    struct floors floors = space->topology.floors;
    if (space->topology.wraps_x) {
        int x = floors_stacked(floors, node).x;
        if (x < grid->step || x + grid->step >= (floors.count ? floors.width : grid->width))
            return true;
    }
    return space->topology.wraps_y && (node.y < grid->step || node.y + grid->step >= grid->height);
}

/* The directions in which walls, and doors at the corner of a diagonal, allow a move. The same
 * holds for the move back. */
static unsigned open_ways(const struct space *space, struct walker walker)
{
    bool has_own_corners =
        space->topology.cuts_corners || topology_has(&space->topology, FEATURE_DOOR);
    bool has_own_diagonals = space->moves == 8 && has_own_corners;
    if (!is_on_seam(space, walker.node) && !has_own_diagonals)
        return node_exits(space->grid, walker.node, space->moves);
    unsigned ways = 0;
    for (int direction = 0; direction < space->moves; direction++)
        ways |= (unsigned)is_way_open(space, walker, direction) << direction;
    return ways;
}

/* A move or a tunnel, seen from one of its ends. */
struct passage {
    struct point far_end;
    int direction;
    uint64_t length; /* Its distance for each unit of weight. */
    enum jump jump;
};

static inline struct passage move_passage(const struct space *space, struct point node,
                                          int direction)
{
    struct point moved = point_moved(node, direction, space->grid->step), far_end = moved;
    wrap(space, &far_end);
    return (struct passage){far_end, direction, move_length(space, direction),
                            point_equal(moved, far_end) ? JUMP_NONE : JUMP_WRAP};
}

static struct passage tunnel_passage(const struct space *space, struct point node, uint32_t place)
{
    struct point far_end = space_node(space, place);
    int dx = far_end.x - node.x, dy = far_end.y - node.y;
    int direction = dy < 0 ? NORTH : SOUTH;
    if (dx != 0)
        direction = dx < 0 ? WEST : EAST;
    uint64_t moves = (uint64_t)((abs(dx) + abs(dy)) / space->grid->step);
    return (struct passage){far_end, direction, moves * space->straight, JUMP_TUNNEL};
}

struct listing {
    const struct space *space;
    bool reverse;
    edge_visitor *visit;
    void *context;
};

/* Lists the edge that takes the walker to a node, unless that is a shut door. */
static inline bool list_entry(const struct listing *listing, struct walker walker,
                              struct point node, struct edge edge)
{
    const struct space *space = listing->space;
    walker.node = node;
    if (is_featured(space, node)) {
        if (is_shut(space, node, walker.keys))
            return true;
        walker_collect(&space->topology, &walker);
    }
    edge.state = space_state(space, walker);
    return listing->visit(listing->context, &edge);
}

static inline bool list_way_out(const struct listing *listing, struct walker walker,
                                struct passage way)
{
    const struct space *space = listing->space;
    if (!may_leave(space, walker.node, way.direction))
        return true;
    struct edge edge = {.jump = way.jump, .direction = way.direction};
    edge.distance = way.length * weight_of(space, way.far_end) +
                    space_turn(space, walker.facing, way.direction);
    walker.facing = space->eighth_turn ? way.direction : FACING_ANY;
    return list_entry(listing, walker, way.far_end, edge);
}

static inline bool list_ways_in(const struct listing *listing, struct walker walker,
                                struct passage way)
{
    const struct space *space = listing->space;
    int direction = opposite_direction(way.direction);
    if ((space->eighth_turn && walker.facing != direction) ||
        !may_leave(space, way.far_end, direction))
        return true;
    uint64_t distance = way.length * weight_of(space, walker.node);
    walker.node = way.far_end;
    for (unsigned facings = space_facings(space); facings; facings &= facings - 1) {
        walker.facing = lowest_bit(facings);
        struct edge edge = {space_state(space, walker),
                            distance + space_turn(space, walker.facing, direction), way.jump,
                            direction};
        if (!listing->visit(listing->context, &edge))
            return false;
    }
    return true;
}

static inline bool list_passage(const struct listing *listing, struct walker walker,
                                struct passage way)
{
    return listing->reverse ? list_ways_in(listing, walker, way)
                            : list_way_out(listing, walker, way);
}

static bool may_climb_at(const struct space *space, struct point node)
{
    if (!grid_contains(space->grid, node) || !grid_open(space->grid, node.x, node.y))
        return false;
    return !space->topology.needs_stairs ||
           topology_feature(&space->topology, node, FEATURE_STAIRS, NULL);
}

/* A climb keeps the facing. A one-way node allows none. */
static bool list_climbs(const struct listing *listing, struct walker walker)
{
    const struct space *space = listing->space;
    if (space->topology.floors.count < 2 || !may_climb_at(space, walker.node))
        return true;
    for (int rise = 1; rise >= -1; rise -= 2) {
        struct walker other = walker;
        other.node.x += rise * space->topology.floors.pitch;
        struct point left = listing->reverse ? other.node : walker.node;
        struct point entered = listing->reverse ? walker.node : other.node;
        if (!may_climb_at(space, other.node) ||
            topology_feature(&space->topology, left, FEATURE_EXITS, NULL))
            continue;
        bool is_up = entered.x > left.x;
        struct edge edge = {space_state(space, other), space->straight * weight_of(space, entered),
                            is_up ? JUMP_UP : JUMP_DOWN, is_up ? GOES_UP : GOES_DOWN};
        bool goes_on = listing->reverse ? listing->visit(listing->context, &edge)
                                        : list_entry(listing, walker, entered, edge);
        if (!goes_on)
            return false;
    }
    return true;
}

static bool list_jumps(const struct listing *listing, struct walker walker)
{
    const struct space *space = listing->space;
    const struct feature *link = NULL;
    while ((link = topology_feature(&space->topology, walker.node, FEATURE_TUNNEL, link))) {
        struct passage way = tunnel_passage(space, walker.node, link->value);
        if (grid_open(space->grid, way.far_end.x, way.far_end.y) &&
            !list_passage(listing, walker, way))
            return false;
    }
    while ((link = topology_feature(&space->topology, walker.node, FEATURE_TELEPORT, link))) {
        struct edge edge = {state_at(space->node_count + link->value, walker), 0, JUMP_TELEPORT,
                            TELEPORTS};
        if (listing->reverse)
            edge.distance = space->straight * weight_of(space, walker.node);
        if (!listing->visit(listing->context, &edge))
            return false;
    }
    return true;
}

/* In reverse, the walker is as it was before it collected what is on its node. */
static bool list_node(const struct listing *listing, struct walker walker)
{
    const struct space *space = listing->space;
    for (unsigned ways = open_ways(space, walker); ways; ways &= ways - 1)
        if (!list_passage(listing, walker, move_passage(space, walker.node, lowest_bit(ways))))
            return false;
    return list_climbs(listing, walker) &&
           (!is_featured(space, walker.node) || list_jumps(listing, walker));
}

/* Each key and waypoint of the node may have been collected just now, or earlier. */
static bool list_arrivals(const struct listing *listing, struct walker after)
{
    const struct topology *topology = &listing->space->topology;
    uint32_t here = topology_pickups(topology, after.node);
    if ((here & ~after.keys) || topology_is_waypoint(topology, after.node, after.passed))
        return true;
    for (struct walker before = after;; before.passed--) {
        uint32_t taken = 0;
        do {
            before.keys = after.keys & ~taken;
            if (!is_shut(listing->space, before.node, before.keys) && !list_node(listing, before))
                return false;
            taken = (taken - here) & here; /* The next subset. */
        } while (taken);
        if (before.passed == 0 || !topology_is_waypoint(topology, before.node, before.passed - 1))
            return true;
    }
}

static bool list_hub(const struct listing *listing, struct walker walker, struct points members)
{
    const struct space *space = listing->space;
    for (size_t i = 0; i < members.count; i++) {
        walker.node = members.items[i];
        if (!grid_open(space->grid, walker.node.x, walker.node.y))
            continue;
        struct edge edge = {space_state(space, walker), 0, JUMP_TELEPORT, TELEPORTS};
        if (!listing->reverse)
            edge.distance = space->straight * weight_of(space, walker.node);
        bool goes_on = listing->reverse ? listing->visit(listing->context, &edge)
                                        : list_entry(listing, walker, walker.node, edge);
        if (!goes_on)
            return false;
    }
    return true;
}

/* Whether no feature and no wrapping edge is within a move of a node, as is true of nearly all. */
static inline bool is_ordinary(const struct space *space, struct point node)
{
    const struct grid *featured = &space->topology.featured;
    if (is_on_seam(space, node) || (space->moves == 8 && space->topology.cuts_corners))
        return false;
    if (space->topology.kinds == 0)
        return true;
    if (featured->step == 2)
        return false;
    size_t index = grid_index(featured, node.x, node.y);
    return !(three_cells(featured, index - featured->pitch) | three_cells(featured, index) |
             three_cells(featured, index + featured->pitch));
}

/* What list_node() gives for an ordinary node, several times faster: states are found by adding. */
static bool list_ordinary(const struct listing *listing, uint64_t state, struct point node)
{
    const struct space *space = listing->space;
    int facing = state_facing(state);
    unsigned ways = node_exits(space->grid, node, space->moves);
    if (listing->reverse && space->eighth_turn)
        ways &= 1U << opposite_direction(facing);
    for (; ways; ways &= ways - 1) {
        int way = lowest_bit(ways), direction = listing->reverse ? opposite_direction(way) : way;
        uint64_t next =
            state + (uint64_t)(DIRECTIONS[way].y * (int64_t)space->columns + DIRECTIONS[way].x);
        struct point entered = listing->reverse ? node : point_moved(node, way, space->grid->step);
        uint64_t distance = move_length(space, way) * weight_of(space, entered);
        unsigned facings =
            space->eighth_turn && !listing->reverse ? 1U << way : space_facings(space);
        for (; facings; facings &= facings - 1) {
            int other = lowest_bit(facings);
            uint64_t turn = space_turn(space, listing->reverse ? other : facing, direction);
            struct edge edge = {state_turned(next, other), distance + turn, JUMP_NONE, direction};
            if (!listing->visit(listing->context, &edge))
                return false;
        }
    }
    return true;
}

bool space_successors(const struct space *space, uint64_t state, bool reverse, edge_visitor *visit,
                      void *context)
{
    struct listing listing = {space, reverse, visit, context};
    struct point node = space_node(space, state_place(state));
    bool may_climb = space->topology.floors.count > 1 && !space->topology.needs_stairs;
    if (!space_is_hub(space, state) && is_ordinary(space, node))
        return list_ordinary(&listing, state, node) &&
               (!may_climb || list_climbs(&listing, space_walker(space, state)));
    struct walker walker = space_walker(space, state);
    if (space_is_hub(space, state))
        return list_hub(&listing, walker,
                        space->topology.teleports.items[state_place(state) - space->node_count]);
    if (reverse && is_featured(space, walker.node))
        return list_arrivals(&listing, walker);
    return list_node(&listing, walker);
}

/* Units are made finer until a diagonal and an eighth of a turn are whole numbers of them. */

/* The longest edge. With LONGEST_DISTANCE and an estimate, it still fits 64 bits. */
static const double LONGEST_EDGE = 0x1p61;

static uint64_t divisor_with(int small, uint64_t large)
{
    return (uint64_t)common_divisor(small, (int)(large % (uint64_t)small));
}

static uint64_t scaled(double cost)
{
    return (uint64_t)fmax(1, round(cost * COST_SCALE));
}

bool space_init(struct space *space, const struct grid *grid, const struct rules *rules,
                struct error *error)
{
    const struct topology *topology = rules->topology;
    *space = (struct space){.grid = grid,
                            .topology = *topology,
                            .moves = rules->moves,
                            .columns = (uint32_t)grid_columns(grid),
                            .node_count = (uint32_t)grid_node_count(grid)};
    bool has_own_diagonal = rules->moves == 8 && topology->diagonal_cost > 0;
    move_costs_init(&space->weights, grid->terrain, 4);
    move_costs_init(&space->units, grid->terrain, has_own_diagonal ? 4 : rules->moves);
    if (topology->turn_cost > UINT32_MAX / COST_SCALE || topology->diagonal_cost > MAX_COST)
        return move_costs_overflow(error);

    uint64_t straight = space->units.straight, diagonal = space->units.diagonal;
    if (has_own_diagonal) {
        uint64_t divisor = divisor_with(COST_SCALE, scaled(topology->diagonal_cost));
        straight = COST_SCALE / divisor;
        diagonal = scaled(topology->diagonal_cost) / divisor;
    }
    uint64_t turn = topology->turn_cost > 0 ? scaled(topology->turn_cost) * space->weights.one : 0;
    uint64_t divisor = divisor_with(2 * COST_SCALE, turn);
    uint64_t finer = 2 * (uint64_t)COST_SCALE / divisor;
    uint64_t one = space->weights.one * finer * (has_own_diagonal ? straight : 1);
    space->straight = straight * finer;
    space->diagonal = diagonal * finer;
    space->eighth_turn = turn / divisor * straight;
    space->units.one = (uint32_t)one;

    int longest = topology_has(topology, FEATURE_TUNNEL) ? max_int(grid->width, grid->height) : 1;
    double move = fmax((double)space->straight * longest, (double)space->diagonal);
    double half_turn = 4 * (double)turn / (double)divisor * (double)straight;
    if (one > UINT32_MAX || move * space->weights.most + half_turn > LONGEST_EDGE)
        return move_costs_overflow(error);
    return true;
}
