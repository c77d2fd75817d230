/* A flood finds all that can be reached on the way to the first target that cannot. A second search
 * goes on from there as if there were no doors and no one-way nodes: its first step is to blame. */
#include "search/measure/blame.h"

#include <math.h>

#include "base/memory.h"
#include "grid/sets/components.h"
#include "search/rules/state_search.h"
#include "search/search.h"

/* Finding what lies between two nodes that no route joins. */

enum { FAR_AWAY = -(1 << 29) };

static int steps_between(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Passes what is known of the nearest member along a row, both ways. */
static void share_along(struct point *nearest, const struct grid *grid, int row)
{
    int columns = grid_columns(grid);
    for (int i = 1; i < 2 * columns - 1; i++) {
        int column = i < columns ? i : 2 * columns - 2 - i, last = column + (i < columns ? -1 : 1);
        struct point node = grid_node(grid, column, row);
        if (steps_between(nearest[last], node) < steps_between(nearest[column], node))
            nearest[column] = nearest[last];
    }
}

/* Looks for a closer pair in which the node of region `upper` is no lower than the other. */
static void approach_from_above(const struct grid regions[2], int upper, struct point *nearest,
                                struct gap *gap)
{
    const struct grid *grid = &regions[upper];
    for (int column = 0; column < grid_columns(grid); column++)
        nearest[column] = (struct point){FAR_AWAY, FAR_AWAY};
    int least = steps_between(gap->closest[0], gap->closest[1]);
    for (int row = 0; row < grid_rows(grid); row++) {
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            if (grid_open(grid, node.x, node.y)) {
                nearest[column] = node;
                gap->sizes[upper]++;
            }
        }
        share_along(nearest, grid, row);
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            if (steps_between(nearest[column], node) < least &&
                grid_open(&regions[!upper], node.x, node.y)) {
                least = steps_between(nearest[column], node);
                gap->closest[upper] = nearest[column];
                gap->closest[!upper] = node;
            }
        }
    }
}

bool search_gap(const struct grid *grid, struct point a, struct point b, struct gap *gap,
                struct error *error)
{
    struct grid *regions = gap->regions;
    struct component component;
    struct point *nearest = allocate((size_t)grid_columns(grid), sizeof *nearest, error);
    *gap = (struct gap){.closest = {a, b}};
    bool ok = nearest && component_copy(&regions[0], grid, a, &component, error);
    gap->connected = ok && grid_open(&regions[0], b.x, b.y);
    if (ok && !gap->connected && (ok = component_copy(&regions[1], grid, b, &component, error))) {
        approach_from_above(regions, 0, nearest, gap);
        approach_from_above(regions, 1, nearest, gap);
    }
    free(nearest);
    return ok;
}

struct frontier {
    uint32_t passed;
    struct grid reached; /* With that many waypoints passed. */
    uint32_t keys;       /* That are held on any of those nodes. */
};

static void mark_reached(void *context, struct walker walker, uint64_t distance)
{
    struct frontier *frontier = context;
    (void)distance;
    if (walker.passed != frontier->passed)
        return;
    grid_set(&frontier->reached, walker.node.x, walker.node.y, true);
    frontier->keys |= walker.keys;
}

static bool list_reached(const struct state_search *search, struct points *nodes, uint32_t *keys,
                         struct error *error)
{
    struct frontier frontier = {.passed = search->most_passed};
    const struct grid *reached = &frontier.reached;
    bool ok = grid_create_like(&frontier.reached, search->space.grid, error);
    if (ok)
        state_search_each(search, mark_reached, &frontier);
    for (int y = 0; ok && y < reached->height; y++)
        for (int x = 0; ok && (x = grid_scan(reached, x, y, true)) < reached->width; x++)
            ok = points_add(nodes, (struct point){x, y}, error);
    *keys = frontier.keys;
    grid_destroy(&frontier.reached);
    return ok;
}

static void blame_first_step(const struct topology *topology, const struct route *route,
                             uint32_t keys_in_reach, struct blame *blame)
{
    uint32_t keys = topology_keys_at(topology, route->nodes[1], FEATURE_DOOR);
    bool leaves_one_way = topology_feature(topology, route->nodes[0], FEATURE_EXITS, NULL) != NULL;
    bool lacks_key = keys && !(keys & keys_in_reach);
    if (lacks_key || (keys && !leaves_one_way)) {
        blame->obstacle = OBSTACLE_DOOR;
        blame->node = route->nodes[1];
        blame->key = lowest_bit(keys);
    } else if (leaves_one_way) {
        blame->obstacle = OBSTACLE_ONE_WAY;
        blame->node = route->nodes[0];
    }
}

static bool find_obstacle(const struct state_search *search, struct rules rules, struct nodes goals,
                          struct blame *blame, struct error *error)
{
    const struct topology *topology = &search->space.topology;
    *blame = (struct blame){.obstacle = OBSTACLE_WALLS, .waypoint = search->most_passed};
    if (blame->waypoint < topology->waypoints.count)
        goals = nodes_of(topology->waypoints.items[blame->waypoint]);
    struct topology loose = topology_links_only(topology);
    rules.topology = &loose;
    /* With straight moves, a door is in the way only of a step that enters it. */
    if (!loose.cuts_corners || search->space.grid->step == 2)
        rules.moves = 4;
    struct points reached = {0};
    struct route route = {0};
    uint32_t keys;
    bool ok =
        list_reached(search, &reached, &keys, error) &&
        search_route(search->space.grid, &rules, nodes_of(reached), goals, &route, NULL, error);
    if (ok && route.count > 1)
        blame_first_step(topology, &route, keys, blame);
    route_destroy(&route);
    free(reached.items);
    return ok;
}

bool search_blame(const struct grid *grid, const struct rules *rules, struct nodes starts,
                  struct nodes goals, struct blame *blame, struct error *error)
{
    struct topology free_turns = *rules->topology;
    free_turns.turn_cost = 0;
    struct rules unlimited = *rules;
    unlimited.range = INFINITY;
    unlimited.topology = &free_turns;
    *blame = (struct blame){.obstacle = OBSTACLE_NONE};
    struct state_search search;
    bool ok =
        state_search_create(&search, grid, &unlimited, false, error) &&
        state_search_aim(&search, goals, false, error) &&
        state_search_run(&search, starts, error) &&
        (search.cheapest != UNREACHED || find_obstacle(&search, unlimited, goals, blame, error));
    state_search_destroy(&search);
    return ok;
}
