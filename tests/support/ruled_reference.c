#include "support/ruled_maps.h"

#include "base/memory.h"
#include "support/testing.h"

enum { STATES_PER_NODE = (FACING_ANY + 1) * (RULED_WAYPOINTS + 1) << RULED_KEYS, MAX_STEPS = 32 };

struct steps {
    struct step items[MAX_STEPS];
    int count;
};

static const struct node_rules *rules_at(const struct ruled_map *map, struct point node)
{
    return &map->nodes[grid_node_number(&map->grid, node)];
}

static bool is_open(const struct grid *grid, struct point cell)
{
    return grid_contains(grid, cell) && grid_open(grid, cell.x, cell.y);
}

static bool is_shut(const struct ruled_map *map, struct point node, unsigned keys)
{
    return rules_at(map, node)->opened_by && !(rules_at(map, node)->opened_by & keys);
}

static struct walker arrive(const struct ruled_map *map, struct walker walker, struct point node)
{
    walker.node = node;
    walker.keys |= rules_at(map, node)->keys;
    while (rules_at(map, node)->waypoints >> walker.passed & 1)
        walker.passed++;
    return walker;
}

static struct walker begin(const struct ruled_map *map, struct point node)
{
    return arrive(map, (struct walker){.facing = map->topology.facing}, node);
}

static struct point beside(const struct ruled_map *map, struct point node, int dx, int dy)
{
    const struct grid *grid = &map->grid;
    int column = node.x / grid->step + dx, row = node.y / grid->step + dy;
    if (map->topology.wraps_x)
        column = (column + grid_columns(grid)) % grid_columns(grid);
    if (map->topology.wraps_y)
        row = (row + grid_rows(grid)) % grid_rows(grid);
    return grid_node(grid, column, row);
}

static bool can_walk(const struct ruled_map *map, struct point from, int dx, int dy, unsigned keys)
{
    const struct grid *grid = &map->grid;
    struct point to = beside(map, from, dx, dy);
    return is_open(grid, to) && !is_shut(map, to, keys) &&
           (grid->step == 1 || (is_open(grid, (struct point){from.x + dx, from.y + dy}) &&
                                is_open(grid, (struct point){to.x - dx, to.y - dy})));
}

static bool can_move(const struct ruled_map *map, struct walker at, int dx, int dy)
{
    const struct grid *grid = &map->grid;
    if (!dx || !dy)
        return can_walk(map, at.node, dx, dy, at.keys);
    int ways_round = (can_walk(map, at.node, dx, 0, at.keys) &&
                      can_walk(map, beside(map, at.node, dx, 0), 0, dy, at.keys)) +
                     (can_walk(map, at.node, 0, dy, at.keys) &&
                      can_walk(map, beside(map, at.node, 0, dy), dx, 0, at.keys));
    if (map->topology.cuts_corners)
        return grid->step == 1 || ways_round > 0;
    struct point to = beside(map, at.node, dx, dy);
    return ways_round == 2 && !grid_has_post(grid, at.node.x + dx, at.node.y + dy) &&
           !grid_has_post(grid, to.x - dx, to.y - dy);
}

static double turn_cost(const struct ruled_map *map, int facing, int direction)
{
    if (facing == FACING_ANY)
        return 0;
    struct point a = DIRECTIONS[facing], b = DIRECTIONS[direction];
    double angle = fabs(atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y));
    return map->topology.turn_cost * round(angle / M_PI_4) / 2;
}

static void add_step(const struct ruled_map *map, struct steps *steps, struct walker at,
                     struct point to, int direction, double length, enum jump jump)
{
    if (!is_open(&map->grid, to) || is_shut(map, to, at.keys))
        return;
    struct step step = {arrive(map, at, to), jump, length * grid_cost(&map->grid, to)};
    if (jump != JUMP_TELEPORT) {
        step.cost += turn_cost(map, at.facing, direction);
        step.to.facing = direction;
    }
    assert_true(steps->count < MAX_STEPS);
    steps->items[steps->count++] = step;
}

static struct steps steps_from(const struct ruled_map *map, struct walker at)
{
    const struct grid *grid = &map->grid;
    const struct node_rules *here = rules_at(map, at.node);
    double diagonal = map->topology.diagonal_cost > 0 ? map->topology.diagonal_cost : M_SQRT2;
    struct steps steps = {.count = 0};
    for (int way = 0; way < map->rules.moves; way++) {
        if (here->closed_exits >> way & 1)
            continue;
        int dx = DIRECTIONS[way].x, dy = DIRECTIONS[way].y;
        struct point to = beside(map, at.node, dx, dy);
        bool wraps = !point_equal(to, point_moved(at.node, way, grid->step));
        if (can_move(map, at, dx, dy))
            add_step(map, &steps, at, to, way, dx && dy ? diagonal : 1,
                     wraps ? JUMP_WRAP : JUMP_NONE);
        for (int length = 0; way < 4 && here->tunnels[way] >> length; length++)
            if (here->tunnels[way] >> length & 1)
                add_step(map, &steps, at, point_moved(at.node, way, length * grid->step), way,
                         length, JUMP_TUNNEL);
    }
    for (int i = 0; here->teleports && i < (int)grid_node_count(grid); i++)
        if (map->nodes[i].teleports & here->teleports && &map->nodes[i] != here)
            add_step(map, &steps, at, node_numbered(grid, i), 0, 1, JUMP_TELEPORT);
    return steps;
}

/* The least cost that is known for each state, and the states whose cost has fallen, in order. */
struct labels {
    double *costs;
    struct walker *fallen;
    size_t count, capacity;
};

static struct labels labels_create(const struct ruled_map *map)
{
    struct labels labels = {0};
    size_t count = grid_node_count(&map->grid) * STATES_PER_NODE;
    assert_ok(labels.costs = allocate(count, sizeof *labels.costs, &error));
    for (size_t i = 0; i < count; i++)
        labels.costs[i] = INFINITY;
    return labels;
}

static void labels_destroy(struct labels *labels)
{
    free(labels->costs);
    free(labels->fallen);
}

static double *cost_of(const struct ruled_map *map, const struct labels *labels, struct walker at)
{
    size_t kind = ((size_t)at.facing * (RULED_WAYPOINTS + 1) + at.passed) << RULED_KEYS | at.keys;
    return &labels->costs[grid_node_number(&map->grid, at.node) * STATES_PER_NODE + kind];
}

static void lower(const struct ruled_map *map, struct labels *labels, struct walker at, double cost)
{
    if (cost > map->rules.range || cost >= *cost_of(map, labels, at) * (1 - 1e-12))
        return;
    *cost_of(map, labels, at) = cost;
    assert_ok(reserve(&labels->fallen, &labels->capacity, labels->count + 1, sizeof at, &error));
    labels->fallen[labels->count++] = at;
}

static double cheapest_arrival(const struct ruled_map *map, const struct labels *labels,
                               struct nodes goals)
{
    double cheapest = INFINITY;
    for (size_t i = 0; i < labels->count; i++)
        for (size_t j = 0; labels->fallen[i].passed == map->waypoint_count && j < goals.count; j++)
            if (point_equal(labels->fallen[i].node, goals.items[j]))
                cheapest = fmin(cheapest, *cost_of(map, labels, labels->fallen[i]));
    return cheapest;
}

/* Bellman and Ford's method. */
double ruled_map_cheapest(const struct ruled_map *map, struct nodes starts, struct nodes goals)
{
    struct labels labels = labels_create(map);
    for (size_t i = 0; i < starts.count; i++)
        if (is_open(&map->grid, starts.items[i]))
            lower(map, &labels, begin(map, starts.items[i]), 0);
    for (size_t i = 0; i < labels.count; i++) {
        double cost = *cost_of(map, &labels, labels.fallen[i]);
        struct steps steps = steps_from(map, labels.fallen[i]);
        for (int j = 0; j < steps.count; j++)
            lower(map, &labels, steps.items[j].to, cost + steps.items[j].cost);
    }
    double cheapest = cheapest_arrival(map, &labels, goals);
    labels_destroy(&labels);
    return cheapest;
}

/* On a narrow map that wraps, two moves may join the same nodes, so each is followed. */
void assert_route_obeys(const struct ruled_map *map, const struct route *route)
{
    assert_int_equal(route->count, route->steps + 1);
    assert_true(point_equal(route->from, route->nodes[0]));
    struct labels now = labels_create(map);
    lower(map, &now, begin(map, route->from), 0);
    for (size_t at = 1; at < route->count; at++) {
        struct labels next = labels_create(map);
        for (size_t i = 0; i < now.count; i++) {
            struct steps steps = steps_from(map, now.fallen[i]);
            for (const struct step *step = steps.items; step < steps.items + steps.count; step++)
                if (point_equal(step->to.node, route->nodes[at]) &&
                    step->jump == route_jump(route, at))
                    lower(map, &next, step->to, *cost_of(map, &now, now.fallen[i]) + step->cost);
        }
        labels_destroy(&now);
        now = next;
    }
    double walked = cheapest_arrival(map, &now, (struct nodes){&route->to, 1});
    assert_near(walked, route->cost, route->cost * 1e-8);
    labels_destroy(&now);
}
