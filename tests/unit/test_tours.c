/* The order that is guessed for many targets, against the exact one. tests/cli/puzzles.py checks
 * that against a plain search. */
#include "search/rules/tour_order.h"
#include "support/ruled_maps.h"
#include "support/testing.h"

enum { TARGETS = 7 };

static uint64_t length_of(const struct stops *stops, const uint32_t *order)
{
    uint64_t length = stops->items[order[stops->target_count]].finish;
    unsigned collected = 0;
    for (uint32_t i = 0; i < stops->target_count; i++) {
        const struct stop *from = &stops->items[order[i]], *to = &stops->items[order[i + 1]];
        const struct hop *hop = from->hops, *end = hop + from->hop_count;
        while (hop < end && (hop->target != to->target ||
                             !walker_has_all(stops->items[hop->stop].walker, to->walker)))
            hop++;
        assert_true(hop < end);
        length += hop->distance;
        collected |= 1U << to->target;
    }
    assert_int_equal(collected, (1U << stops->target_count) - 1);
    return length;
}

/* Returns the length of the short order as a share of the cheapest, or 0 if there is none. */
static double compare_orders(const struct grid *grid, const struct rules *rules, struct point start,
                             struct nodes goals)
{
    struct stops stops;
    uint32_t exact[TARGETS + 1] = {0}, guessed[TARGETS + 1] = {0};
    enum order_result want, got;
    double share = 0;
    assert_ok(stops_create(&stops, grid, rules, false, (struct nodes){&start, 1}, goals, &error));
    assert_ok(order_short(&stops, guessed, &got, &error));
    assert_ok(order_cheapest(&stops, exact, &want, &error));
    assert_int_equal(got, want);
    if (got == ORDER_FOUND) {
        share = ((double)length_of(&stops, guessed) + 1) / ((double)length_of(&stops, exact) + 1);
        assert_true(share >= 1);
    }
    stops_destroy(&stops);
    return share;
}

static void add_target(struct topology *topology, struct point node)
{
    assert_ok(topology_add(topology, node, FEATURE_TARGET, topology->targets.count, &error));
}

TEST(a_short_order_exists_when_any_does_and_is_nearly_the_cheapest)
{
    double shares = 0;
    int found = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        struct random random = {seed};
        struct ruled_map map;
        ruled_map_create(&map, &random);
        for (int i = 0; i < TARGETS; i++)
            add_target(&map.topology, random_node(&random, &map.grid));
        struct point start = random_node(&random, &map.grid),
                     goal = random_node(&random, &map.grid);
        double share =
            compare_orders(&map.grid, &map.rules, start, (struct nodes){&goal, seed % 2});
        shares += share;
        found += share > 0;
        ruled_map_destroy(&map);
    }
    assert_in_range(found, 300, 1200);
    assert_near(shares / found, 1, 0.06); /* Without 2-opt and Or-opt it is more. */
}

/* With keys among one-way cells, a stop may reach every target and still have no tour. */
TEST(the_search_for_an_order_goes_back_when_keys_mislead_it)
{
    int impossible = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        struct random random = {seed};
        struct grid grid;
        struct topology topology;
        assert_ok(grid_create(&grid, 6, 3, &error));
        grid_fill(&grid, grid_area(&grid), true);
        assert_ok(topology_create(&topology, &grid, &error));
        for (size_t i = 0; i < 6; i++) {
            assert_ok(topology_add(&topology, random_node(&random, &grid),
                                   i < 2 ? FEATURE_KEY : FEATURE_DOOR, i % 2, &error));
            add_target(&topology, random_node(&random, &grid));
        }
        for (int i = 0; i < 9; i++)
            assert_ok(topology_add(&topology, random_node(&random, &grid), FEATURE_EXITS,
                                   1U << random_below(&random, 4) | 1U << EAST, &error));
        struct rules rules = {.moves = 4, .range = INFINITY, .topology = &topology};
        impossible += compare_orders(&grid, &rules, (struct point){0, 1}, (struct nodes){0}) == 0;
        topology_destroy(&topology);
        grid_destroy(&grid);
    }
    assert_in_range(impossible, 400, 3600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_order_exists_when_any_does_and_is_nearly_the_cheapest),
        cmocka_unit_test(the_search_for_an_order_goes_back_when_keys_mislead_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
