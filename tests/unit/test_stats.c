/* The figures of a maze, against a plain count on its rooms: as a grid, and in drawn pictures. */
#include "support/testing.h"

#include "base/memory.h"
#include "pictures/judge.h"
#include "pictures/picture_mazes.h"
#include "search/measure/stats.h"
#include "search/search.h"
#include "support/hints.h"

static int count_ways(const struct room_graph *graph, int room)
{
    int ways = 0;
    for (int i = 0; i < graph->rooms[room].side_count; i++)
        ways +=
            room_side(graph, room, i)->is_open && room_side(graph, room, i)->rooms[1] != NO_ROOM;
    return ways;
}

/* A route is the only one if closing any one of its sides leaves none. */
static struct maze_stats count_on_rooms(struct puzzle *puzzle)
{
    const struct room_graph *graph = &puzzle->graph;
    int start = puzzle->ends[0].room, goal = puzzle->ends[1].room, sides = 0, rooms = 0;
    int *distances = calloc((size_t)graph->room_count, sizeof *distances);
    struct maze_stats stats = {.unique = true, .rooms = (size_t)puzzle_steps(puzzle)};
    for (int room = 0; room < graph->room_count; room++) {
        if (puzzle->ends[0].distances[room] < 0)
            continue;
        rooms++;
        sides += count_ways(graph, room);
        stats.dead_ends += count_ways(graph, room) == 1 && room != start && room != goal;
    }
    stats.loops = (size_t)(sides / 2 + 1 - rooms);
    for (int room = start; room != goal;) {
        struct side *side = puzzle_way_on(puzzle, room);
        stats.decisions += count_ways(graph, room) - (room != start) > 1;
        side->is_open = false;
        assert_ok(room_distances(graph, start, distances, &error));
        stats.unique &= distances[goal] < 0;
        side->is_open = true;
        room = room_beyond(side, room);
    }
    free(distances);
    return stats;
}

/* The same maze as a grid of rooms. */
static struct maze maze_of(const struct puzzle *puzzle, struct point ends[2])
{
    const struct room_graph *graph = &puzzle->graph;
    struct maze maze;
    assert_ok(
        maze_create_rooms(&maze, (int)lround(graph->size.x), (int)lround(graph->size.y), &error));
    for (int i = 0; i < graph->room_count; i++)
        grid_set(&maze.grid, (int)(2 * graph->rooms[i].centre.x),
                 (int)(2 * graph->rooms[i].centre.y), true);
    for (int i = 0; i < graph->side_count; i++) {
        struct vector at = side_point(graph, &graph->sides[i], 0.5);
        grid_set(&maze.grid, (int)lround(2 * at.x), (int)lround(2 * at.y), graph->sides[i].is_open);
    }
    assert_ok(grid_add_posts(&maze.grid, &error));
    for (int y = 2; y < maze.grid.height; y += 2)
        for (int x = 2; x < maze.grid.width; x += 2)
            grid_set(maze.grid.posts, x, y, true);
    for (int i = 0; i < 2; i++) {
        struct vector centre = graph->rooms[puzzle->ends[i].room].centre;
        ends[i] = (struct point){(int)(2 * centre.x), (int)(2 * centre.y)};
    }
    return maze;
}

TEST(the_figures_of_a_grid_are_exact)
{
    static const struct rules RULES = {.moves = 4, .range = INFINITY};
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct traits traits = kind_traits(kind_named("clean"), &random);
        struct puzzle puzzle;
        struct point ends[2];
        struct route route;
        struct maze_stats got;
        traits.loops = random_below(&random, 4) * 5;
        puzzle_create(&puzzle, &traits, &random);
        struct maze maze = maze_of(&puzzle, ends);
        struct maze_stats want = count_on_rooms(&puzzle);
        assert_ok(search_route(&maze.grid, &RULES, (struct nodes){ends, 1},
                               (struct nodes){ends + 1, 1}, &route, NULL, &error));
        assert_ok(search_stats(&maze, &route, 0, &got, &error));
        assert_int_equal(got.unique, want.unique);
        assert_int_equal(got.loops, want.loops);
        assert_int_equal(got.dead_ends, want.dead_ends);
        assert_int_equal(got.rooms, want.rooms);
        assert_true(!want.unique || got.decisions == want.decisions);
        route_destroy(&route);
        maze_destroy(&maze);
        puzzle_destroy(&puzzle);
    }
}

static bool is_near(size_t got, size_t want, double share)
{
    return got == want ||
           (share > 0 && fabs((double)got - (double)want) <= 2 + share * (double)want);
}

static bool figures_agree(const char *kind, uint64_t seed, double tolerance)
{
    struct sample sample;
    struct picture_mazes mazes;
    struct hints hints = plain_hints(UINT32_MAX);
    struct maze_stats got;
    sample_create(&sample, kind_named(kind), seed);
    assert_ok(recognise_all(&sample.picture, &hints, &mazes, &error));
    bool agrees = measure_as_clew(mazes.items, &got);
    if (agrees) {
        struct maze_stats want = count_on_rooms(sample.puzzles);
        /* A route that was read in reverse may have one more decision, or one less. */
        bool differs_by_one =
            got.decisions + 1 == want.decisions || want.decisions + 1 == got.decisions;
        /* A loop round a corner with no post is drawn as a wide passage, which changes the counts.
         */
        bool has_bare_corners = got.loops < want.loops;
        agrees = is_near(got.rooms, want.rooms, tolerance) && got.loops <= want.loops;
        if (!has_bare_corners)
            agrees &= got.unique == want.unique &&
                      is_near(got.dead_ends, want.dead_ends, tolerance) &&
                      (!want.unique || is_near(got.decisions, want.decisions, tolerance) ||
                       differs_by_one);
    }
    picture_mazes_destroy(&mazes);
    sample_destroy(&sample);
    return agrees;
}

TEST(pictures_give_the_figures_of_the_maze_that_was_drawn)
{
    /* Square rooms that are read as such give exact figures. The rest are measured along the
     * passages. A round maze has wide rooms, whose bays may count as dead ends. */
    static const struct {
        const char *kind;
        double tolerance;
        int agreeing;
    } KINDS_MEASURED[] = {{"clean", 0, 12},    {"weaves", 0, 10},   {"hexagonal", 0.25, 11},
                          {"round", 0.35, 11}, {"photos", 0.2, 11}, {"turned", 0.2, 9},
                          {"resized", 0.2, 9}};
    for (size_t i = 0; i < COUNT_OF(KINDS_MEASURED); i++) {
        int agreeing = 0;
        for (uint64_t seed = 0; seed < 12; seed++)
            agreeing += figures_agree(KINDS_MEASURED[i].kind, seed, KINDS_MEASURED[i].tolerance);
        if (agreeing < KINDS_MEASURED[i].agreeing)
            fail_msg("%s: only %d agree", KINDS_MEASURED[i].kind, agreeing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_of_a_grid_are_exact),
        cmocka_unit_test(pictures_give_the_figures_of_the_maze_that_was_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
