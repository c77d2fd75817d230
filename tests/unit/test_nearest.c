/* The k-d tree, --nearest and batches of queries, each against brute force. */
#include "grid/sets/boxes.h"
#include "grid/sets/kd_tree.h"
#include "search/nearest.h"
#include "search/queries.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

enum { STARTS = 10 };

TEST(a_kd_tree_finds_the_first_of_the_nearest_points)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        struct point points[200];
        struct kd_tree tree = {0};
        int count = 1 + random_below(&random, 200), side = 1 + random_below(&random, 40);
        for (int i = 0; i < count; i++) {
            points[i].x = random_below(&random, side);
            points[i].y = random_below(&random, 20);
            assert_ok(kd_tree_add(&tree, points[i], &error));
        }
        for (int query = 0; query < 50; query++) {
            struct point target = {random_below(&random, 60) - 10, query - 10};
            int best = 0;
            for (int i = 1; i < count; i++)
                if (point_distance(points[i], target) < point_distance(points[best], target))
                    best = i;
            assert_int_equal(kd_tree_nearest(&tree, target, INT64_MAX).index, best);
        }
        kd_tree_destroy(&tree);
    }
}

/* Lists the nodes with a cost that are nearest to a goal, and returns how many there are. */
static size_t closest_nodes(const struct grid *grid, const double *costs, struct nodes goals,
                            struct point *closest)
{
    size_t count = 0;
    double least = INFINITY;
    for (int i = 0; i < (int)grid_node_count(grid); i++) {
        double distance = INFINITY;
        for (size_t goal = 0; goal < goals.count; goal++)
            distance = fmin(distance, point_distance(node_numbered(grid, i), goals.items[goal]));
        if (isinf(costs[i]) || distance > least)
            continue;
        if (distance < least)
            count = 0;
        least = distance;
        closest[count++] = node_numbered(grid, i);
    }
    return count;
}

static struct point first_on_line(const struct grid *grid, const double *costs, struct point goal,
                                  struct point start)
{
    int dx = (start.x - goal.x) / grid->step, dy = (start.y - goal.y) / grid->step;
    int length = max_int(abs(dx), abs(dy));
    for (int i = 0; i < length; i++) {
        struct point node = {goal.x + grid->step * (int)lround((double)dx * i / length),
                             goal.y + grid->step * (int)lround((double)dy * i / length)};
        if (isfinite(costs[grid_node_number(grid, node)]))
            return node;
    }
    return start;
}

static void assert_nearest(const struct grid *grid, const struct rules *rules, enum nearest how,
                           struct point start, struct nodes goals, const struct route *route)
{
    double *costs = reference_field(grid, rules, (struct nodes){&start, 1}, true);
    double least = INFINITY;
    struct point targets[400];
    size_t count = how == NEAREST_ANYWHERE ? closest_nodes(grid, costs, goals, targets) : 1;
    for (size_t i = 0; how == NEAREST_ON_LINE && i < goals.count; i++) {
        struct point node = first_on_line(grid, costs, goals.items[i], start);
        if (point_distance(node, goals.items[i]) < least) {
            least = point_distance(node, goals.items[i]);
            targets[0] = node;
        }
    }
    struct route want =
        reference_route(grid, rules, (struct nodes){&start, 1}, (struct nodes){targets, count});
    struct route got;
    assert_route_valid(grid, rules->moves, route);
    assert_ok(route_unfold(route, &got, &error));
    assert_routes_equal(&got, &want);
    route_destroy(&got);
    route_destroy(&want);
    free(costs);
}

TEST(nearest_ends_as_near_as_can_be_and_of_equals_the_cheaper)
{
    for (uint64_t seed = 0; seed < 1200; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 18);
        struct rules rules = {.moves = seed % 2 ? 4 : 8,
                              .range = seed % 3 ? INFINITY : 1.5 + (double)(seed % 5)};
        enum nearest how = seed / 2 % 2 ? NEAREST_ANYWHERE : NEAREST_ON_LINE;
        bool is_paired = seed / 4 % 2;
        struct point starts[STARTS], goals[STARTS];
        struct route routes[STARTS] = {{0}};
        for (int i = 0; i < STARTS; i++) {
            starts[i] = random_node(&random, &grid);
            goals[i] = node_numbered(&grid, random_below(&random, (int)grid_node_count(&grid)));
        }
        struct nodes all = {goals, is_paired ? STARTS : 1 + seed % 7};
        assert_ok((is_paired ? search_nearest_pairs : search_nearest)(
            &grid, &rules, how, (struct nodes){starts, STARTS}, all, routes, &error));
        for (int i = 0; i < STARTS; i++)
            assert_nearest(&grid, &rules, how, starts[i],
                           is_paired ? (struct nodes){&goals[i], 1} : all, &routes[i]);
        for (int i = 0; i < STARTS; i++)
            route_destroy(&routes[i]);
        grid_destroy(&grid);
    }
}

TEST(queries_that_share_a_goal_get_the_same_routes_as_alone)
{
    int joined = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 20);
        struct rules rules = {.moves = seed % 2 ? 4 : 8, .range = seed % 3 ? INFINITY : 9.5};
        struct point starts[STARTS], goals[2];
        struct route routes[STARTS];
        for (int i = 0; i < STARTS; i++) {
            if (i < 2)
                goals[i] = random_node(&random, &grid);
            starts[i] = random_node(&random, &grid);
            routes[i] = (struct route){.from = starts[i], .to = goals[i % 2]};
        }
        assert_ok(search_queries(&grid, &rules, routes, STARTS, &error));
        for (int i = 0; i < STARTS; i++) {
            struct route got, want = reference_route(&grid, &rules, (struct nodes){&starts[i], 1},
                                                     (struct nodes){&goals[i % 2], 1});
            assert_ok(route_unfold(&routes[i], &got, &error));
            assert_routes_equal(&got, &want);
            joined += routes[i].joins != NULL;
            route_destroy(&got);
            route_destroy(&want);
        }
        for (int i = 0; i < STARTS; i++)
            route_destroy(&routes[i]);
        grid_destroy(&grid);
    }
    assert_true(joined > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kd_tree_finds_the_first_of_the_nearest_points),
        cmocka_unit_test(nearest_ends_as_near_as_can_be_and_of_equals_the_cheaper),
        cmocka_unit_test(queries_that_share_a_goal_get_the_same_routes_as_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
