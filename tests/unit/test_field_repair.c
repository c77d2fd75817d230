/* A repaired field must equal a fresh one. */
#include "app/script/prices.h"
#include "base/numbers.h"
#include "search/field_repair.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

enum { MAX_GOALS = 3, EDITS = 30 };

/* Mostly one cell, and often the cell of a goal. */
static struct rectangle random_area(struct random *random, const struct grid *grid,
                                    struct nodes goals)
{
    struct point at = goals.items[random_below(random, (int)goals.count)];
    if (random_below(random, 6)) {
        at.x = random_below(random, grid->width);
        at.y = random_below(random, grid->height);
    }
    int longest = random_below(random, 3) ? 1 : 6;
    int width = 1 + random_below(random, min_int(longest, grid->width - at.x));
    int height = 1 + random_below(random, min_int(longest, grid->height - at.y));
    return (struct rectangle){at.x, at.y, width, height};
}

/* One repair may follow both an opening and a closing, as after an undo. */
static void edit(struct random *random, struct grid *grid, struct rectangle area)
{
    grid_fill(grid, area, random_below(random, 2));
    if (random_below(random, 4) == 0)
        grid_set(grid, area.x, area.y, random_below(random, 2));
}

/* Mostly whole prices, so that the unit of the weights changes in the middle of a run. */
static void price(struct random *random, struct grid *grid, struct rectangle area)
{
    static const double UNITS[] = {1, 1, 1, 1, 1, 0.5, 0.01, 0.0001, 1000};
    double cost = (1 + random_below(random, 20)) * UNITS[random_below(random, 9)];
    assert_ok(grid_prepare_price(grid, cost, &error));
    grid_set_price(grid, area, cost);
    assert_true(fabs(grid_cost(grid, (struct point){area.x, area.y}) - cost) < 1e-9);
}

static void assert_fresh(const struct field_repair *repair, const struct rules *rules,
                         struct nodes goals)
{
    double *want = reference_field(field_repair_field(repair)->grid, rules, goals, false);
    assert_field_equal(field_repair_field(repair), want);
    free(want);
}

TEST(a_repaired_field_equals_a_fresh_one)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = {seed};
        struct grid grid = random_map(&random, seed % 8 ? 16 : 70);
        struct rules rules = {.moves = random_below(&random, 2) ? 4 : 8, .range = INFINITY};
        if (random_below(&random, 3) == 0)
            rules.range = random_below(&random, 10 * grid.width) / 10.0;
        struct point items[MAX_GOALS];
        struct nodes goals = {items, 1 + (size_t)random_below(&random, MAX_GOALS)};
        for (size_t i = 0; i < goals.count; i++)
            items[i] = random_node(&random, &grid);

        struct field_repair *repair;
        assert_ok(repair = field_repair_create(&grid, &rules, goals, &error));
        for (int i = 0; i < EDITS; i++) {
            struct rectangle area = random_area(&random, &grid, goals);
            bool is_priced = seed % 3 == 0 && random_below(&random, 2);
            (is_priced ? price : edit)(&random, &grid, area);
            assert_ok(field_repair_update(repair, area, &error));
            assert_fresh(repair, &rules, goals);
        }
        field_repair_destroy(repair);
        grid_destroy(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_repaired_field_equals_a_fresh_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
