/* Every engine against the plain reference, on seeded random maps. */
#include <string.h>

#include "base/memory.h"
#include "search/queries.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

enum { MAX_ENDS = 12 };

struct trial {
    struct grid grid;
    struct rules rules;
    struct point start_items[MAX_ENDS], goal_items[MAX_ENDS];
    struct nodes starts, goals;
};

static struct nodes random_ends(struct random *random, const struct grid *grid, struct point *items)
{
    int count = random_below(random, 3) ? 1 : 1 + random_below(random, MAX_ENDS);
    for (int i = 0; i < count; i++)
        items[i] = random_node(random, grid);
    return (struct nodes){items, (size_t)count};
}

/* Most maps are small, where ties and edges abound; some span several words and tiles. */
static void make_trial(struct trial *trial, uint64_t seed)
{
    struct random random = {seed};
    trial->grid = random_map(&random, seed % 4 ? 14 : 140);
    trial->rules = (struct rules){.moves = random_below(&random, 2) ? 4 : 8, .range = INFINITY};
    if (random_below(&random, 4) == 0)
        trial->rules.range = random_below(&random, 20 * trial->grid.width) / 10.0;
    trial->rules.threads = 1 + random_below(&random, 3);
    trial->starts = random_ends(&random, &trial->grid, trial->start_items);
    trial->goals = random_ends(&random, &trial->grid, trial->goal_items);
}

static void use_portable_code(bool portable)
{
    assert_int_equal(setenv("CLEW_PORTABLE", portable ? "1" : "", 1), 0);
}

TEST(fields_match_the_reference)
{
    for (uint64_t seed = 0; seed < 1200; seed++) {
        struct trial t;
        make_trial(&t, seed);
        bool outward = seed % 3 == 0;
        double *want = reference_field(&t.grid, &t.rules, t.goals, outward);
        for (int portable = 0; portable < 2; portable++) {
            struct field field;
            use_portable_code(portable);
            assert_ok(search_field(&t.grid, &t.rules, t.goals, outward, &field, &error));
            assert_field_equal(&field, want);
            field_destroy(&field);
        }
        free(want);
        grid_destroy(&t.grid);
    }
}

static void assert_route_as_reference(struct trial *t)
{
    struct route want = reference_route(&t->grid, &t->rules, t->starts, t->goals);
    double cost = NAN;
    for (int variant = 0; variant < 6; variant++) {
        struct route route;
        t->rules.algorithm = (enum algorithm)(variant / 2);
        use_portable_code(variant % 2);
        assert_ok(search_route(&t->grid, &t->rules, t->starts, t->goals, &route, NULL, &error));
        assert_routes_equal(&route, &want);
        if (route.found) {
            assert_route_valid(&t->grid, t->rules.moves, &route);
            assert_true(variant == 0 || route.cost == cost);
        }
        cost = route.cost;
        route_destroy(&route);
    }
    route_destroy(&want);
}

TEST(every_algorithm_gives_the_reference_route)
{
    for (uint64_t seed = 0; seed < 1600; seed++) {
        struct trial t;
        make_trial(&t, seed);
        assert_route_as_reference(&t);
        grid_destroy(&t.grid);
    }
}

TEST(a_router_answers_one_query_after_another)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        struct trial t;
        struct router *router;
        struct random random = {seed};
        make_trial(&t, seed);
        assert_ok(router = router_create(&t.grid, &t.rules, &error));
        for (int query = 0; query < 6; query++) {
            struct point from = random_node(&random, &t.grid), to = random_node(&random, &t.grid);
            struct route route, want = reference_route(&t.grid, &t.rules, (struct nodes){&from, 1},
                                                       (struct nodes){&to, 1});
            assert_ok(router_find(router, from, to, &route, &error));
            assert_routes_equal(&route, &want);
            route_destroy(&route);
            route_destroy(&want);
        }
        router_destroy(router);
        grid_destroy(&t.grid);
    }
}

TEST(shared_walks_unfold_to_the_reference_routes)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct trial t;
        struct field field;
        struct route routes[MAX_ENDS];
        make_trial(&t, seed);
        assert_ok(search_field(&t.grid, &t.rules, t.goals, false, &field, &error));
        assert_ok(search_trace(&field, t.starts, routes, &error));
        for (size_t i = 0; i < t.starts.count; i++) {
            struct nodes start = {&t.starts.items[i], 1};
            struct route want = reference_route(&t.grid, &t.rules, start, t.goals);
            assert_routes_equal(&routes[i], &want);
            route_destroy(&want);
        }
        for (size_t i = 0; i < t.starts.count; i++)
            route_destroy(&routes[i]);
        field_destroy(&field);
        grid_destroy(&t.grid);
    }
}

/* Large enough for the window engine to share between two threads. */
TEST(threads_give_the_field_that_one_does)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct random random = {seed};
        struct grid grid = random_scatter(&random, 900, 800, 25);
        struct point source = {450, seed % 2 ? 400 : 90};
        struct rules rules = {.moves = seed < 2 ? 4 : 8, .range = INFINITY, .threads = 2};
        struct field shared, plain;
        grid_fill(&grid, (struct rectangle){source.x - 2, source.y - 2, 5, 5}, true);
        if (seed % 3 == 0)
            random_terrain(&random, &grid);
        use_portable_code(false);
        assert_ok(search_field(&grid, &rules, (struct nodes){&source, 1}, false, &shared, &error));
        rules.range = 1e9; /* A range rules the window engine out. */
        rules.threads = 1;
        assert_ok(search_field(&grid, &rules, (struct nodes){&source, 1}, false, &plain, &error));
        for (struct point node = {0, 0}; node.y < grid.height; node.y++)
            for (node.x = 0; node.x < grid.width; node.x++)
                assert_true(field_get(&shared, node) == field_get(&plain, node));
        field_destroy(&shared);
        field_destroy(&plain);
        grid_destroy(&grid);
    }
}

TEST(mazes_of_a_cell_to_the_wall_give_the_reference_route)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct trial t = {.grid = random_maze(&random, 1 + random_below(&random, 40),
                                              1 + random_below(&random, 20)),
                          .rules = {.moves = 4, .range = INFINITY, .threads = 1}};
        t.grid.step = 1;
        for (int loops = random_below(&random, 30); loops > 0; loops--)
            grid_set(&t.grid, 2 * random_below(&random, t.grid.width / 2 + 1),
                     1 + 2 * random_below(&random, t.grid.height / 2), true);
        t.start_items[0] = random_node(&random, &t.grid);
        t.goal_items[0] = random_node(&random, &t.grid);
        t.starts = (struct nodes){t.start_items, 1};
        t.goals = (struct nodes){t.goal_items, 1};
        assert_route_as_reference(&t);
        grid_destroy(&t.grid);
    }
}

/* The front is then long enough for the ring of buckets, and most fields are wide. */
TEST(large_maps_of_many_costs_match_the_reference)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        struct random random = {seed};
        struct grid grid = random_scatter(&random, 260, 240, 10);
        struct point source = {130, 120};
        struct rules rules = {
            .moves = seed % 4 ? 8 : 4, .range = seed % 2 ? INFINITY : 1e7, .threads = 1};
        struct field field;
        grid_fill(&grid, (struct rectangle){source.x - 2, source.y - 2, 5, 5}, true);
        random_weights(&random, &grid);
        double *want = reference_field(&grid, &rules, (struct nodes){&source, 1}, seed > 3);
        assert_ok(
            search_field(&grid, &rules, (struct nodes){&source, 1}, seed > 3, &field, &error));
        assert_field_equal(&field, want);
        field_destroy(&field);
        free(want);
        grid_destroy(&grid);
    }
}

TEST(a_corridor_of_a_million_cells_overflows_nothing)
{
    enum { LENGTH = 1000000 };
    struct grid grid;
    struct point start = {0, 0}, goal = {LENGTH, 0};
    assert_ok(grid_create(&grid, LENGTH + 1, 1, &error) && grid_add_terrain(&grid, &error));
    grid_fill(&grid, grid_area(&grid), true);
    grid.terrain->cost[grid.terrain->kinds++] = MAX_COST;
    memset(grid.terrain->kind, 1, LENGTH + 1);
    for (int variant = 0; variant < 4; variant++) {
        struct rules rules = {variant / 2 ? ALGORITHM_ASTAR : ALGORITHM_FLOOD, variant % 2 ? 8 : 4,
                              INFINITY, 1, NULL};
        struct route route;
        assert_ok(search_route(&grid, &rules, (struct nodes){&start, 1}, (struct nodes){&goal, 1},
                               &route, NULL, &error));
        assert_int_equal(route.steps, LENGTH);
        assert_near(route.cost, (double)LENGTH * MAX_COST, 0);
        route_destroy(&route);
    }
    grid_destroy(&grid);
}

static void assert_measured_as_routed(const struct trial *t, const struct route *measured,
                                      size_t count)
{
    struct router *router;
    assert_ok(router = router_create(&t->grid, &t->rules, &error));
    for (const struct route *got = measured; got < measured + count; got++) {
        struct route want;
        assert_ok(router_find(router, got->from, got->to, &want, &error));
        assert_int_equal(got->found, want.found);
        assert_int_equal(got->steps, want.steps);
        assert_near(got->cost, want.cost, 0);
        route_destroy(&want);
    }
    router_destroy(router);
}

TEST(many_queries_cost_what_each_would_alone)
{
    enum { MAX_QUERIES = 400 };
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct trial t;
        struct random random = {seed};
        struct route routes[MAX_QUERIES] = {0};
        size_t count = seed % 5 ? 20 : MAX_QUERIES;
        make_trial(&t, seed);
        for (size_t i = 0; i < count; i++) {
            routes[i].from = random_node(&random, &t.grid);
            routes[i].to = random_node(&random, &t.grid);
        }
        use_portable_code(seed % 3 == 0);
        assert_ok(search_measure(&t.grid, &t.rules, routes, count, &error));
        assert_measured_as_routed(&t, routes, count);
        grid_destroy(&t.grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_match_the_reference),
        cmocka_unit_test(every_algorithm_gives_the_reference_route),
        cmocka_unit_test(a_router_answers_one_query_after_another),
        cmocka_unit_test(shared_walks_unfold_to_the_reference_routes),
        cmocka_unit_test(threads_give_the_field_that_one_does),
        cmocka_unit_test(mazes_of_a_cell_to_the_wall_give_the_reference_route),
        cmocka_unit_test(large_maps_of_many_costs_match_the_reference),
        cmocka_unit_test(a_corridor_of_a_million_cells_overflows_nothing),
        cmocka_unit_test(many_queries_cost_what_each_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
