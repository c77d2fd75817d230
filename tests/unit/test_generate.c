#include "generate/shapes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "pictures/room_search.h"
#include "support/testing.h"

static struct maze generate(struct recipe recipe)
{
    struct maze maze;
    assert_ok(generate_maze(&recipe, UINT32_MAX, &maze, &error));
    return maze;
}

TEST(every_style_makes_a_tree_over_all_the_rooms)
{
    for (int seed = 0; seed < 150; seed++) {
        int columns = 1 + seed % 17, rows = 1 + seed % 11;
        struct maze maze = generate((struct recipe){
            columns, rows, (uint64_t)seed, (enum style)(seed % 3), 0, SHAPE_BLOCKS, false});
        struct grid reached;
        struct component piece;
        assert_ok(component_copy(&reached, &maze.grid, maze.starts.items->at, &piece, &error));
        /* The rooms, one passage fewer, and two doors. */
        assert_int_equal(piece.size, 2 * columns * rows + 1);
        assert_int_equal(set_count(&maze.grid, grid_area(&maze.grid)), piece.size);
        grid_destroy(&reached);
        maze_destroy(&maze);
    }
}

TEST(a_full_braid_leaves_no_dead_end)
{
    for (int seed = 0; seed < 30; seed++) {
        struct maze maze = generate((struct recipe){9, 7, (uint64_t)seed, (enum style)(seed % 3),
                                                    100, SHAPE_BLOCKS, false});
        for (int y = 1; y < maze.height; y += 2)
            for (int x = 1; x < maze.width; x += 2)
                assert_true(set_count(&maze.grid, (struct rectangle){x - 1, y - 1, 3, 3}) >= 3);
        maze_destroy(&maze);
    }
}

/* Three rooms by two have 15 perfect mazes. With 14 degrees of freedom, chi-square passes 36.1 by
 * chance one time in a thousand. */
TEST(wilsons_mazes_are_all_equally_likely)
{
    enum { MAZES = 15, EACH = 400, PASSAGES = 7 };
    static const struct point PLACES[PASSAGES] = {{2, 1}, {4, 1}, {2, 3}, {4, 3},
                                                  {1, 2}, {3, 2}, {5, 2}};
    int counts[1 << PASSAGES] = {0}, different = 0;
    double chi_square = 0;
    for (int seed = 0; seed < MAZES * EACH; seed++) {
        struct maze maze =
            generate((struct recipe){3, 2, (uint64_t)seed, STYLE_WILSON, 0, SHAPE_BLOCKS, false});
        int shape = 0;
        for (int i = 0; i < PASSAGES; i++)
            shape |= grid_open(&maze.grid, PLACES[i].x, PLACES[i].y) << i;
        counts[shape]++;
        maze_destroy(&maze);
    }
    for (int shape = 0; shape < 1 << PASSAGES; shape++) {
        different += counts[shape] > 0;
        chi_square += counts[shape] ? pow(counts[shape] - EACH, 2) / EACH : 0;
    }
    assert_int_equal(different, MAZES);
    assert_true(chi_square < 36.1);
}

static void check_shape(struct recipe recipe)
{
    struct shaped_maze maze;
    const struct room_graph *graph = &maze.graph;
    int passages = 0, doors = 0;
    assert_ok(shaped_maze_create(&maze, &recipe, 1, UINT32_MAX, &error));
    int *distances = calloc((size_t)graph->room_count, sizeof *distances);
    assert_ok(room_distances(graph, 0, distances, &error));
    for (int room = 0; room < graph->room_count; room++)
        assert_true(distances[room] >= 0);
    for (int i = 0; i < graph->side_count; i++) {
        passages += graph->sides[i].is_open && graph->sides[i].rooms[1] != NO_ROOM;
        doors += graph->sides[i].is_open && graph->sides[i].rooms[1] == NO_ROOM;
    }
    assert_int_equal(passages, graph->room_count - 1);
    assert_int_equal(doors, 2);
    free(distances);
    shaped_maze_destroy(&maze);
}

TEST(every_shape_is_a_tree_with_two_doors)
{
    for (enum shape shape = SHAPE_SQUARE; shape <= SHAPE_WEAVE; shape++)
        for (int seed = 0; seed < 120; seed++)
            check_shape((struct recipe){1 + seed % 11 + (shape == SHAPE_TRIANGLE), 1 + seed % 8,
                                        (uint64_t)seed, (enum style)(seed % 3), 0, shape, false});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_makes_a_tree_over_all_the_rooms),
        cmocka_unit_test(a_full_braid_leaves_no_dead_end),
        cmocka_unit_test(every_shape_is_a_tree_with_two_doors),
        cmocka_unit_test(wilsons_mazes_are_all_equally_likely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
