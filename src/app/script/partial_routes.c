#include "app/script/partial_routes.h"

#include <math.h>

#include "base/memory.h"
#include "search/rules/space.h"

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

/* The cheapest edge that makes a step of a route. */
struct edge_search {
    struct space space;
    struct step *step;
    uint64_t distance;
};

static bool match_edge(void *context, const struct edge *edge)
{
    struct edge_search *search = context;
    struct walker to = space_walker(&search->space, edge->state);
    bool matches = edge->jump == search->step->jump && point_equal(to.node, search->step->to.node);
    if (matches && edge->distance < search->distance) {
        search->distance = edge->distance;
        search->step->to = to;
        search->step->cost = move_costs_to_cost(&search->space.units, edge->distance);
    }
    return true;
}

/* Gives a move the cost and the state that the rules do. */
static void apply_rules(const struct level *level, struct walker from, struct step *step)
{
    struct edge_search search = {.step = step, .distance = UNREACHED};
    struct error unused; /* The same space has been made for the route. */
    if (space_init(&search.space, &level->maze->grid, &level->rules, &unused))
        space_successors(&search.space, space_state(&search.space, from), false, match_edge,
                         &search);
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
    struct point from = agent->walker.node;
    if (jump_is_leap(step->jump))
        walker_collect(level->rules.topology, &step->to);
    else if (level->rules.topology)
        apply_rules(level, agent->walker, step);
    else if (from.x != step->to.node.x && from.y != step->to.node.y)
        step->cost *= M_SQRT2;
    return true;
}
