/* Regions, orders, chokes and gaps, each against brute force. */
#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "search/measure/blame.h"
#include "search/measure/survey.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

static const struct rules PLAIN = {.moves = 4, .range = INFINITY, .threads = 1};

static double *costs_from(const struct grid *grid, const struct rules *rules, struct point node)
{
    return reference_field(grid, rules, (struct nodes){&node, 1}, true);
}

TEST(regions_are_what_can_be_reached_numbered_in_reading_order)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, seed % 8 ? 12 : 90);
        struct point node = random_node(&random, &grid);
        double *costs = costs_from(&grid, &PLAIN, node);
        struct field regions;
        uint64_t highest = 0;
        assert_ok(search_regions(&grid, &regions, &error));
        for (int i = 0; i < (int)grid_node_count(&grid); i++) {
            uint64_t region = field_get(&regions, node_numbered(&grid, i));
            assert_int_equal(region == field_get(&regions, node), isfinite(costs[i]) != 0);
            assert_true(region == UNREACHED || region <= highest + 1);
            highest += region == highest + 1;
        }
        field_destroy(&regions);
        free(costs);
        grid_destroy(&grid);
    }
}

TEST(the_order_numbers_each_node_once_and_the_cheaper_first)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 9);
        struct rules rules = {.moves = seed % 2 ? 4 : 8, .range = INFINITY};
        struct point source = random_node(&random, &grid);
        double *costs = costs_from(&grid, &rules, source);
        struct field order;
        assert_ok(search_order(&grid, &rules, (struct nodes){&source, 1}, true, &order, &error));
        for (int i = 0; i < (int)grid_node_count(&grid); i++) {
            uint64_t own = field_get(&order, node_numbered(&grid, i)), earlier = 0;
            assert_int_equal(own != UNREACHED, isfinite(costs[i]) != 0);
            for (int j = 0; own != UNREACHED && j < (int)grid_node_count(&grid); j++) {
                bool is_earlier = field_get(&order, node_numbered(&grid, j)) < own;
                assert_true(!is_earlier || costs[j] <= costs[i] * (1 + 1e-7));
                earlier += is_earlier;
            }
            assert_true(own == UNREACHED || earlier == own);
        }
        field_destroy(&order);
        free(costs);
        grid_destroy(&grid);
    }
}

static int count_connected(const struct grid *grid, const struct point ends[4])
{
    double *costs = reference_field(grid, &PLAIN, (struct nodes){ends + 2, 2}, false);
    int count = (isfinite(costs[grid_node_number(grid, ends[0])]) != 0) +
                (isfinite(costs[grid_node_number(grid, ends[1])]) != 0);
    free(costs);
    return count;
}

TEST(a_choke_is_a_node_whose_blocking_cuts_a_start_off)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 9), chokes;
        struct point ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = i == 3 && seed % 2 ? ends[2] : random_node(&random, &grid);
        int connected = count_connected(&grid, ends);
        assert_ok(search_chokes(&grid, (struct nodes){ends, 2}, (struct nodes){ends + 2, 2},
                                &chokes, &error));
        for (int i = 0; i < (int)grid_node_count(&grid); i++) {
            struct point node = node_numbered(&grid, i);
            bool may_block = grid_open(&grid, node.x, node.y), open = may_block;
            for (int end = 0; end < 4; end++)
                may_block &= !point_equal(node, ends[end]);
            grid_set(&grid, node.x, node.y, open && !may_block);
            assert_int_equal(grid_open(&chokes, node.x, node.y),
                             count_connected(&grid, ends) < connected);
            grid_set(&grid, node.x, node.y, open);
        }
        grid_destroy(&chokes);
        grid_destroy(&grid);
    }
}

static int steps_apart(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

TEST(a_gap_is_the_closest_approach_of_two_regions)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, 12);
        struct point a = random_node(&random, &grid), b = random_node(&random, &grid);
        double *from_a = costs_from(&grid, &PLAIN, a), *from_b = costs_from(&grid, &PLAIN, b);
        struct gap gap;
        int least = INT32_MAX;
        size_t size = 0;
        assert_ok(search_gap(&grid, a, b, &gap, &error));
        for (int i = 0; i < (int)grid_node_count(&grid); i++) {
            size += isfinite(from_a[i]) != 0;
            for (int j = 0; isfinite(from_a[i]) && j < (int)grid_node_count(&grid); j++)
                if (isfinite(from_b[j]))
                    least = min_int(least,
                                    steps_apart(node_numbered(&grid, i), node_numbered(&grid, j)));
        }
        assert_int_equal(gap.connected, least == 0);
        assert_true(gap.connected ||
                    (gap.sizes[0] == size && steps_apart(gap.closest[0], gap.closest[1]) == least));
        gap_destroy(&gap);
        free(from_a);
        free(from_b);
        grid_destroy(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_are_what_can_be_reached_numbered_in_reading_order),
        cmocka_unit_test(the_order_numbers_each_node_once_and_the_cheaper_first),
        cmocka_unit_test(a_choke_is_a_node_whose_blocking_cuts_a_start_off),
        cmocka_unit_test(a_gap_is_the_closest_approach_of_two_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
