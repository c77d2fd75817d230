#include "support/ruled_maps.h"

#include "base/memory.h"
#include "support/testing.h"

static bool one_in(struct random *random, int count)
{
    return random_below(random, count) == 0;
}

static struct node_rules *add_somewhere(struct ruled_map *map, struct random *random,
                                        enum feature_kind kind, unsigned value)
{
    struct point node = random_node(random, &map->grid);
    assert_ok(topology_add(&map->topology, node, kind, value, &error));
    return &map->nodes[grid_node_number(&map->grid, node)];
}

static void add_sets(struct ruled_map *map, struct random *random)
{
    if (one_in(random, 3))
        map->waypoint_count = 1 + (unsigned)random_below(random, RULED_WAYPOINTS);
    for (unsigned i = 0; i < map->waypoint_count; i++)
        for (int left = 1 + one_in(random, 3); left > 0; left--)
            add_somewhere(map, random, FEATURE_WAYPOINT, i)->waypoints |= 1U << i;
    for (unsigned i = 0, count = one_in(random, 3) ? 4 + one_in(random, 2) : 0; i < count; i++)
        add_somewhere(map, random, FEATURE_TELEPORT, i % 2)->teleports |= 1U << i % 2;
    for (unsigned i = 0, count = one_in(random, 3) ? 10 : 0; i < count; i++) {
        unsigned key = i % RULED_KEYS;
        if (i < 3)
            add_somewhere(map, random, FEATURE_KEY, key)->keys |= 1U << key;
        else
            add_somewhere(map, random, FEATURE_DOOR, key)->opened_by |= 1U << key;
    }
}

static void add_exits(struct ruled_map *map, struct random *random)
{
    struct point node = random_node(random, &map->grid);
    unsigned *closed = &map->nodes[grid_node_number(&map->grid, node)].closed_exits;
    if (*closed)
        return;
    unsigned exits = 1U << random_below(random, 4) | 1U << random_below(random, 8);
    *closed = ~exits;
    assert_ok(topology_add(&map->topology, node, FEATURE_EXITS, exits, &error));
}

static void add_tunnel(struct ruled_map *map, struct random *random)
{
    const struct grid *grid = &map->grid;
    int direction = random_below(random, 4), length = 2 + random_below(random, 3);
    struct point a = random_node(random, grid), b = point_moved(a, direction, length * grid->step);
    if (!grid_contains(grid, b))
        return;
    map->nodes[grid_node_number(grid, a)].tunnels[direction] |= 1U << length;
    map->nodes[grid_node_number(grid, b)].tunnels[(direction + 2) % 4] |= 1U << length;
    assert_ok(topology_add_tunnel(&map->topology, a, b, &error));
}

void ruled_map_create(struct ruled_map *map, struct random *random)
{
    static const double DIAGONALS[] = {0, 0, 0.3, 1, 1.5, 2.5}, TURNS[] = {0.25, 1, 3, 1000};
    *map = (struct ruled_map){.grid = random_map(random, RULED_SIDE)};
    assert_true(grid_node_count(&map->grid) <= RULED_NODES);
    struct topology *topology = &map->topology;
    assert_ok(topology_create(topology, &map->grid, &error));
    map->rules =
        (struct rules){.moves = one_in(random, 2) ? 4 : 8, .range = INFINITY, .topology = topology};
    if (one_in(random, 5))
        map->rules.range = random_below(random, 30) + 0.4321;
    topology->wraps_x = one_in(random, 4);
    topology->wraps_y = one_in(random, 4);
    topology->cuts_corners = one_in(random, 3);
    topology->diagonal_cost = DIAGONALS[random_below(random, COUNT_OF(DIAGONALS))];
    if (one_in(random, 3))
        topology->turn_cost = TURNS[random_below(random, COUNT_OF(TURNS))];
    if (one_in(random, 2))
        topology->facing = random_below(random, 8);
    for (int i = 1; map->grid.step == 2 && i < map->grid.height; i += 2) {
        grid_set(&map->grid, 0, i, !one_in(random, 3));
        grid_set(&map->grid, map->grid.width - 1, i, !one_in(random, 3));
    }
    add_sets(map, random);
    for (int left = one_in(random, 3) ? 6 : 0; left > 0; left--)
        add_exits(map, random);
    for (int left = one_in(random, 3) ? 4 : 0; left > 0; left--)
        add_tunnel(map, random);
}

void ruled_map_destroy(struct ruled_map *map)
{
    topology_destroy(&map->topology);
    grid_destroy(&map->grid);
}
