/* Straight legs, against plain geometry. */
#include "grid/sets/boxes.h"
#include "search/smooth.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

/* Whether a segment between the middles of two cells meets a cell's square, edges included. */
static bool touches(struct point a, struct point b, struct point cell)
{
    int dx = b.x - a.x, dy = b.y - a.y;
    return rectangle_holds(box_union(box_around(a, 0), box_around(b, 0)), cell) &&
           2 * abs((cell.x - a.x) * dy - (cell.y - a.y) * dx) <= abs(dx) + abs(dy);
}

static void assert_clear_of_walls(const struct grid *grid, const struct route *legs)
{
    for (struct point cell = {0, 0}; cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            bool is_empty_corner = grid->step == 2 && cell.x % 2 == 0 && cell.y % 2 == 0 &&
                                   !grid_has_post(grid, cell.x, cell.y);
            for (size_t i = 0;
                 !is_empty_corner && !grid_open(grid, cell.x, cell.y) && i < legs->steps; i++)
                assert_false(touches(legs->nodes[i], legs->nodes[i + 1], cell));
        }
    }
}

TEST(straight_legs_touch_no_wall_and_never_cost_more)
{
    size_t steps = 0, legs = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 30);
        struct rules rules = {.moves = seed % 2 ? 4 : 8, .range = INFINITY};
        struct point from = random_node(&random, &grid), to = random_node(&random, &grid);
        struct route route = reference_route(&grid, &rules, (struct nodes){&from, 1},
                                             (struct nodes){&to, 1}),
                     smoothed = {0};
        if (route.found) {
            assert_ok(search_smooth(&grid, (struct leg_filter){0}, &route, 1, &smoothed, &error));
            assert_true(point_equal(smoothed.nodes[0], from) &&
                        point_equal(smoothed.nodes[smoothed.steps], to));
            assert_true(smoothed.cost <= route.cost * (1 + 1e-7));
            assert_clear_of_walls(&grid, &smoothed);
        }
        steps += route.steps;
        legs += smoothed.steps;
        route_destroy(&route);
        route_destroy(&smoothed);
        grid_destroy(&grid);
    }
    assert_true(2 * legs < steps);
}

static void assert_same_as_alone(const struct grid *grid, const struct route *route,
                                 const struct route *shared)
{
    struct route whole, alone, unfolded;
    assert_ok(route_unfold(route, &whole, &error));
    assert_ok(search_smooth(grid, (struct leg_filter){0}, &whole, 1, &alone, &error));
    assert_ok(route_unfold(shared, &unfolded, &error));
    assert_int_equal(unfolded.count, alone.count);
    assert_int_equal(shared->steps, alone.steps);
    assert_near(shared->cost, alone.cost, 1e-9 * alone.cost);
    for (size_t i = 0; i < alone.count; i++)
        assert_true(point_equal(unfolded.nodes[i], alone.nodes[i]));
    route_destroy(&whole);
    route_destroy(&alone);
    route_destroy(&unfolded);
}

TEST(routes_that_merge_are_smoothed_as_each_would_be_alone)
{
    enum { STARTS = 12 };
    int joined = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 40);
        struct rules rules = {.moves = seed % 2 ? 4 : 8, .range = INFINITY};
        struct point starts[STARTS], goal = random_node(&random, &grid);
        struct route routes[STARTS], smoothed[STARTS];
        struct field field;
        for (int i = 0; i < STARTS; i++)
            starts[i] = random_node(&random, &grid);
        assert_ok(search_field(&grid, &rules, (struct nodes){&goal, 1}, false, &field, &error));
        assert_ok(search_trace(&field, (struct nodes){starts, STARTS}, routes, &error));
        assert_ok(search_smooth(&grid, (struct leg_filter){0}, routes, STARTS, smoothed, &error));
        for (int i = 0; i < STARTS; i++) {
            assert_same_as_alone(&grid, &routes[i], &smoothed[i]);
            joined += smoothed[i].joins != NULL;
        }
        for (int i = 0; i < STARTS; i++) {
            route_destroy(&routes[i]);
            route_destroy(&smoothed[i]);
        }
        field_destroy(&field);
        grid_destroy(&grid);
    }
    assert_true(joined > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_legs_touch_no_wall_and_never_cost_more),
        cmocka_unit_test(routes_that_merge_are_smoothed_as_each_would_be_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
