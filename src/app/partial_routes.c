#include "app/partial_routes.h"

#include <math.h>

#include "base/memory.h"

static bool is_still_needed(const struct topology *topology, struct walker walker,
                            const struct feature *feature)
{
    if (feature->kind == FEATURE_WAYPOINT)
        return feature->value >= walker.passed;
    return feature->kind != FEATURE_DOOR ||
           !(topology_keys_at(topology, walker.node, FEATURE_DOOR) & walker.keys);
}

static bool copy_features(struct topology *rest, const struct topology *topology,
                          struct walker walker, struct error *error)
{
    const struct grid *grid = &topology->featured;
    for (uint32_t at = topology->first_feature[grid_node_number(grid, walker.node)]; at;
         at = topology->features[at].next) {
        const struct feature *feature = &topology->features[at];
        bool ok = true;
        if (feature->kind == FEATURE_TUNNEL) {
            int columns = grid_columns(grid), end = (int)feature->value;
            ok = feature->value < grid_node_number(grid, walker.node) ||
                 topology_add_tunnel(rest, walker.node,
                                     grid_node(grid, end % columns, end / columns), error);
        } else if (is_still_needed(topology, walker, feature)) {
            size_t value = feature->value - (feature->kind == FEATURE_WAYPOINT ? walker.passed : 0);
            ok = topology_add(rest, walker.node, feature->kind, value, error);
        }
        if (!ok)
            return false;
    }
    return true;
}

/* The rules that are left for a walker: one who begins under them is in the walker's state. */
static bool make_rest_of_rules(struct topology *rest, const struct level *level,
                               struct walker walker, struct error *error)
{
    const struct topology *topology = level->rules.topology;
    const struct grid *featured = &topology->featured;
    if (!topology_create(rest, &level->maze->grid, error))
        return false;
    rest->wraps_x = topology->wraps_x;
    rest->wraps_y = topology->wraps_y;
    rest->cuts_corners = topology->cuts_corners;
    rest->diagonal_cost = topology->diagonal_cost;
    rest->turn_cost = topology->turn_cost;
    rest->facing = walker.facing;
    for (int y = 0; topology->kinds && y < featured->height; y++) {
        for (int x = 0; (x = grid_scan(featured, x, y, true)) < featured->width; x++) {
            walker.node = (struct point){x, y};
            if (!copy_features(rest, topology, walker, error))
                return false;
        }
    }
    return true;
}

static bool needs_route(const struct agent *agent, const struct field *field)
{
    struct point node = agent->walker.node;
    return !agent->partial.route && grid_open(field->grid, node.x, node.y) &&
           isinf(trace_cost(field, agent->walker));
}

static bool is_same_state(struct walker a, struct walker b)
{
    return a.keys == b.keys && a.passed == b.passed && a.facing == b.facing;
}

/* Plans for the agents that are in the state of the first. */
static bool plan_alike(struct partial_routes *routes, const struct level *level,
                       const struct field *field, struct nodes goals, struct agents agents,
                       struct error *error)
{
    struct route *first = routes->items + routes->count;
    struct points starts = {0};
    bool ok = true;
    for (struct agent *agent = agents.items; ok && agent < agents.items + agents.count; agent++) {
        if (!is_same_state(agent->walker, agents.items->walker) || !needs_route(agent, field))
            continue;
        agent->partial.route = &routes->items[routes->count++];
        ok = points_add(&starts, agent->walker.node, error);
    }
    struct rules rules = level->rules;
    struct topology rest = {0};
    if (ok && rules.topology) {
        ok = make_rest_of_rules(&rest, level, agents.items->walker, error);
        rules.topology = &rest;
    }
    ok = ok && search_nearest(field->grid, &rules, level->settings->nearest, nodes_of(starts),
                              goals, first, error);
    topology_destroy(&rest);
    free(starts.items);
    return ok;
}

bool partial_routes_plan(struct partial_routes *routes, const struct level *level,
                         const struct field *field, struct nodes goals, struct agents agents,
                         struct error *error)
{
    partial_routes_destroy(routes);
    for (size_t i = 0; i < agents.count; i++)
        agents.items[i].partial = (struct route_cursor){0};
    if (!(routes->items = allocate(agents.count + 1, sizeof *routes->items, error)))
        return false;
    for (size_t i = 0; i < agents.count; i++) {
        struct agents others = {.items = agents.items + i, .count = agents.count - i};
        if (needs_route(others.items, field) &&
            !plan_alike(routes, level, field, goals, others, error))
            return false;
    }
    for (size_t i = 0; i < agents.count; i++) {
        struct route_cursor *partial = &agents.items[i].partial;
        if (partial->route && !partial->route->found)
            partial->route = NULL;
        else if (partial->route)
            *partial = route_advance(*partial, 0);
    }
    return true;
}

void partial_routes_destroy(struct partial_routes *routes)
{
    for (size_t i = 0; i < routes->count; i++)
        route_destroy(&routes->items[i]);
    free(routes->items);
    *routes = (struct partial_routes){0};
}

/* The direction along one axis. A long way is a short one over the edge. */
static int heading(int nodes, enum jump jump)
{
    int sign = (nodes > 0) - (nodes < 0);
    return jump == JUMP_WRAP && abs(nodes) > 1 ? -sign : sign;
}

static double quarter_turns(int from, int to)
{
    struct point a = DIRECTIONS[from], b = DIRECTIONS[to];
    int eighths = (int)lround(atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y) / M_PI_4);
    return abs(eighths) / 2.0;
}

/* Turns the cost of entering a node into that of the move, and faces the walker along it. */
static void add_move(const struct level *level, struct walker from, struct step *step)
{
    const struct topology *topology = level->rules.topology;
    int pitch = level->maze->grid.step, direction = NORTH;
    int dx = (step->to.node.x - from.node.x) / pitch, dy = (step->to.node.y - from.node.y) / pitch;
    struct point unit = {heading(dx, step->jump), heading(dy, step->jump)};
    while (direction < NORTH_EAST && !point_equal(DIRECTIONS[direction], unit))
        direction++;
    if (step->jump == JUMP_TUNNEL)
        step->cost *= abs(dx + dy);
    if (direction >= NORTH_WEST)
        step->cost *= topology && topology->diagonal_cost > 0 ? topology->diagonal_cost : M_SQRT2;
    if (!topology || topology->turn_cost == 0)
        return;
    if (from.facing != FACING_ANY)
        step->cost += quarter_turns(from.facing, direction) * topology->turn_cost;
    step->to.facing = direction;
}

bool partial_route_step(const struct level *level, const struct agent *agent, struct step *step)
{
    const struct route *route = agent->partial.route;
    size_t next = agent->partial.index + 1;
    if (next >= route->count)
        return false;
    *step = (struct step){agent->walker, route_jump(route, next),
                          grid_cost(&level->maze->grid, route->nodes[next])};
    step->to.node = route->nodes[next];
    if (step->jump != JUMP_TELEPORT)
        add_move(level, agent->walker, step);
    if (level->rules.topology)
        walker_collect(level->rules.topology, &step->to);
    return true;
}
