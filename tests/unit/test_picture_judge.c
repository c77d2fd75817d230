/* The judge of drawn pictures must accept the true route, and name each fault that is put in. */
#include "support/testing.h"

#include "pictures/route_truth.h"

/* From the start to the goal, through the middle of each room and gap. */
static struct points true_route(const struct sample *sample)
{
    const struct puzzle *puzzle = sample->puzzles;
    struct points route = {0};
    for (int room = puzzle->ends[0].room;;) {
        const struct side *side = puzzle_way_on(puzzle, room);
        struct vector centre = puzzle->graph.rooms[room].centre;
        assert_ok(points_add(&route, sample_to_pixel(sample, puzzle, centre), &error));
        if (!side)
            return route;
        struct vector gap = side_point(&puzzle->graph, side, 0.5);
        if (!side->is_tunnel)
            assert_ok(points_add(&route, sample_to_pixel(sample, puzzle, gap), &error));
        room = room_beyond(side, room);
    }
}

static enum outcome judge(const struct sample *sample, struct points route)
{
    return judge_route(sample, sample->puzzles, route.items, route.count);
}

static void reverse(struct points route)
{
    for (size_t i = 0, k = route.count - 1; i < k; i++, k--) {
        struct point spare = route.items[i];
        route.items[i] = route.items[k];
        route.items[k] = spare;
    }
}

static void check_faults(struct sample *sample, struct points route)
{
    struct puzzle *puzzle = sample->puzzles;
    assert_int_equal(judge(sample, route), OUTCOME_RIGHT);
    assert_int_equal(judge_route(sample, puzzle, route.items, route.count - 4), OUTCOME_WRONG_END);

    int second = room_beyond(puzzle_way_on(puzzle, puzzle->ends[0].room), puzzle->ends[0].room);
    struct side *gap = puzzle_way_on(puzzle, second);
    gap->is_open = false;
    assert_int_equal(judge(sample, route), OUTCOME_CROSSES_WALL);
    gap->is_open = true;

    reverse(route);
    assert_int_equal(judge(sample, route),
                     sample_names_start(sample) ? OUTCOME_SWAPPED : OUTCOME_RIGHT);

    int *steps = &puzzle->ends[0].distances[puzzle->ends[1].room];
    *steps = UNREACHED;
    assert_int_equal(judge(sample, route), OUTCOME_INVENTED_ROUTE);
}

TEST(the_true_route_is_right_and_each_fault_is_named)
{
    for (const struct kind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
        for (uint64_t seed = 0; seed < 2; seed++) {
            struct sample sample;
            sample_create(&sample, kind, seed);
            if (sample.count > 0 && !sample.traits.is_sealed) {
                struct points route = true_route(&sample);
                check_faults(&sample, route);
                free(route.items);
            }
            sample_destroy(&sample);
        }
    }
}

TEST(a_route_that_goes_there_twice_misses_the_solution)
{
    struct sample sample;
    struct points thrice = {0};
    sample_create(&sample, kind_named("clean"), 0);
    struct points route = true_route(&sample);
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < route.count; i++)
            assert_ok(points_add(&thrice, route.items[i], &error));
        reverse(route);
    }
    assert_int_equal(judge(&sample, thrice), OUTCOME_DETOUR);
    free(thrice.items);
    free(route.items);
    sample_destroy(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_route_is_right_and_each_fault_is_named),
        cmocka_unit_test(a_route_that_goes_there_twice_misses_the_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
