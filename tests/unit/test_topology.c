/* Searches under random mixes of the rules of movement, against a plain reference. */
#include "base/memory.h"
#include "search/field_repair.h"
#include "search/measure/blame.h"
#include "search/measure/survey.h"
#include "search/nearest.h"
#include "search/queries.h"
#include "support/reference.h"
#include "support/ruled_maps.h"
#include "support/testing.h"

enum { MAX_ENDS = 3 };

struct trial {
    struct random random;
    struct ruled_map map;
    struct point ends[2][MAX_ENDS];
    struct nodes starts, goals;
};

static void for_each_trial(uint64_t count, void (*check)(struct trial *trial))
{
    for (uint64_t seed = 0; seed < count; seed++) {
        struct trial trial = {.random = {seed}};
        ruled_map_create(&trial.map, &trial.random);
        for (int i = 0; i < 2 * MAX_ENDS; i++)
            trial.ends[i % 2][i / 2] = random_node(&trial.random, &trial.map.grid);
        trial.starts = (struct nodes){trial.ends[0], seed % 4 ? 1 : MAX_ENDS};
        trial.goals = (struct nodes){trial.ends[1], seed % 3 ? 1 : MAX_ENDS};
        check(&trial);
        ruled_map_destroy(&trial.map);
    }
}

static void assert_cost(double got, double want)
{
    assert_near(got, want, isinf(want) ? 0 : want * 1e-8);
}

static void assert_cheapest(const struct ruled_map *map, const struct route *route, double want)
{
    assert_cost(route->found ? route->cost : INFINITY, want);
    if (route->found)
        assert_route_obeys(map, route);
}

static void check_route(struct trial *trial)
{
    struct ruled_map *map = &trial->map;
    struct field field;
    struct route traced, route;
    assert_ok(search_field(&map->grid, &map->rules, trial->goals, false, &field, &error));
    assert_ok(trace_cheapest(&field, trial->starts, &traced, &error));
    assert_cheapest(map, &traced, ruled_map_cheapest(map, trial->starts, trial->goals));
    for (int algorithm = ALGORITHM_AUTO; algorithm <= ALGORITHM_ASTAR; algorithm++) {
        map->rules.algorithm = (enum algorithm)algorithm;
        assert_ok(search_route(&map->grid, &map->rules, trial->starts, trial->goals, &route, NULL,
                               &error));
        assert_routes_equal(&route, &traced);
        for (size_t i = 0; i < route.count; i++)
            assert_int_equal(route_jump(&route, i), route_jump(&traced, i));
        route_destroy(&route);
    }
    route_destroy(&traced);
    field_destroy(&field);
}

TEST(every_engine_gives_the_same_cheapest_route)
{
    for_each_trial(3000, check_route);
}

static void check_outward_field(struct trial *trial)
{
    const struct ruled_map *map = &trial->map;
    struct field field, regions;
    assert_ok(search_field(&map->grid, &map->rules, trial->starts, true, &field, &error));
    assert_ok(search_joined_regions(&map->grid, &map->rules, &regions, &error));
    struct point goal = trial->goals.items[0];
    double want = ruled_map_cheapest(map, trial->starts, (struct nodes){&goal, 1});
    assert_cost(field_value(&field, goal), want);
    if (isfinite(want) && trial->starts.count == 1)
        assert_int_equal(field_get(&regions, goal), field_get(&regions, trial->starts.items[0]));
    field_destroy(&field);
    field_destroy(&regions);
}

TEST(an_outward_field_holds_the_costs_of_whole_routes)
{
    for_each_trial(600, check_outward_field);
}

static void check_queries(struct trial *trial)
{
    const struct ruled_map *map = &trial->map;
    struct route routes[2 * MAX_ENDS];
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        routes[i] = (struct route){.from = random_node(&trial->random, &map->grid),
                                   .to = trial->ends[1][i % 2]};
    assert_ok(search_queries(&map->grid, &map->rules, routes, COUNT_OF(routes), &error));
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        struct nodes start = {&routes[i].from, 1}, goal = {&trial->ends[1][i % 2], 1};
        assert_cheapest(map, &routes[i], ruled_map_cheapest(map, start, goal));
        route_destroy(&routes[i]);
    }
}

TEST(queries_obey_the_rules)
{
    for_each_trial(200, check_queries);
}

static void check_nearest(struct trial *trial)
{
    const struct ruled_map *map = &trial->map;
    struct nodes start = {trial->ends[0], 1}, goal = {trial->ends[1], 1};
    struct route route = {0};
    assert_ok(
        search_nearest(&map->grid, &map->rules, NEAREST_ANYWHERE, start, goal, &route, &error));
    double want = ruled_map_cheapest(map, start, goal);
    if (isinf(want) && route.found)
        want = ruled_map_cheapest(map, start, (struct nodes){&route.to, 1});
    assert_cheapest(map, &route, want);
    assert_true(route.found || map->waypoint_count > 0);
    route_destroy(&route);
}

TEST(the_way_to_the_nearest_node_obeys_the_rules)
{
    for_each_trial(300, check_nearest);
}

static void check_blame(struct trial *trial)
{
    struct ruled_map *map = &trial->map;
    struct blame blame;
    assert_ok(search_blame(&map->grid, &map->rules, trial->starts, trial->goals, &blame, &error));
    map->rules.range = INFINITY;
    bool has_route = isfinite(ruled_map_cheapest(map, trial->starts, trial->goals));
    assert_int_equal(blame.obstacle == OBSTACLE_NONE, has_route);
    const struct node_rules *blamed = &map->nodes[grid_node_number(&map->grid, blame.node)];
    if (blame.obstacle == OBSTACLE_DOOR)
        assert_true(blamed->opened_by >> blame.key & 1);
    if (blame.obstacle == OBSTACLE_ONE_WAY)
        assert_true(blamed->closed_exits);
    if (blame.obstacle != OBSTACLE_WALLS || map->waypoint_count > 0)
        return;
    for (size_t i = 0; i < RULED_NODES; i++)
        map->nodes[i].opened_by = map->nodes[i].closed_exits = 0;
    assert_true(isinf(ruled_map_cheapest(map, trial->starts, trial->goals)));
}

TEST(the_blame_falls_on_what_is_in_the_way)
{
    for_each_trial(1000, check_blame);
}

static void assert_fields_equal(const struct field *got, const struct field *want)
{
    for (int i = 0; i < (int)grid_node_count(want->grid); i++) {
        struct point node = node_numbered(want->grid, i);
        assert_int_equal(field_get(got, node), field_get(want, node));
        assert_int_equal(field_direction(got, node), field_direction(want, node));
    }
}

static void check_repair(struct trial *trial)
{
    struct grid *grid = &trial->map.grid;
    struct field_repair *repair;
    assert_ok(repair = field_repair_create(grid, &trial->map.rules, trial->goals, &error));
    for (int i = 0; i < 10; i++) {
        struct point cell = {random_below(&trial->random, grid->width),
                             random_below(&trial->random, grid->height)};
        struct rectangle area = rectangle_clipped(
            (struct rectangle){cell.x, cell.y, 1 + i % 2, 1 + i / 7}, grid->width, grid->height);
        if (grid->terrain && i % 3 == 0)
            grid_set_kind(grid, cell, grid_kind(grid, trial->ends[0][i % MAX_ENDS]));
        else
            grid_fill(grid, area, random_below(&trial->random, 2));
        assert_ok(field_repair_update(repair, area, &error));
        struct field fresh;
        assert_ok(search_field(grid, &trial->map.rules, trial->goals, false, &fresh, &error));
        assert_fields_equal(field_repair_field(repair), &fresh);
        field_destroy(&fresh);
    }
    field_repair_destroy(repair);
}

TEST(a_repaired_field_equals_a_fresh_one)
{
    for_each_trial(600, check_repair);
}

TEST(a_key_past_the_limit_is_refused)
{
    struct grid grid;
    struct topology topology;
    assert_ok(grid_create(&grid, 1, 1, &error));
    assert_ok(topology_create(&topology, &grid, &error));
    assert_ok(topology_add(&topology, (struct point){0, 0}, FEATURE_KEY, MAX_KEYS - 1, &error));
    assert_false(
        topology_add(&topology, (struct point){0, 0}, FEATURE_KEY, MAX_KEYS, &(struct error){""}));
    topology_destroy(&topology);
    grid_destroy(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_gives_the_same_cheapest_route),
        cmocka_unit_test(an_outward_field_holds_the_costs_of_whole_routes),
        cmocka_unit_test(queries_obey_the_rules),
        cmocka_unit_test(the_way_to_the_nearest_node_obeys_the_rules),
        cmocka_unit_test(the_blame_falls_on_what_is_in_the_way),
        cmocka_unit_test(a_repaired_field_equals_a_fresh_one),
        cmocka_unit_test(a_key_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
