/* What a picture shows of a route, of its ends and of a missing route. */
#include "support/testing.h"

#include "image/scale.h"
#include "output/drawing/drawing.h"
#include "search/measure/blame.h"
#include "search/search.h"

/* A passage of one cell through a square of wall, with an end at each side. */
static struct maze passage(int side)
{
    struct maze maze;
    assert_ok(maze_create(&maze, side, side, &error) &&
              ends_add(&maze.starts, (struct end){.at = {0, side / 2}}, &error) &&
              ends_add(&maze.goals, (struct end){.at = {side - 1, side / 2}}, &error));
    grid_fill(&maze.grid, (struct rectangle){0, side / 2, side, 1}, true);
    return maze;
}

static struct image paint(struct maze *maze, struct scene scene)
{
    static const struct rules RULES = {.moves = 4, .range = INFINITY};
    struct route route;
    struct image image;
    assert_ok(search_route(&maze->grid, &RULES, (struct nodes){&maze->starts.items->at, 1},
                           (struct nodes){&maze->goals.items->at, 1}, &route, NULL, &error));
    scene.maze = scene.source = maze;
    scene.routes = &route;
    scene.route_count = 1;
    scene.max_cells = UINT32_MAX;
    assert_ok(drawing_paint(&image, &scene, (struct point){0, 0}, &error));
    route_destroy(&route);
    return image;
}

static int count_in_column(const struct image *image, int x, uint32_t colour)
{
    int count = 0;
    for (int y = 0; y < image->height; y++)
        count += image_colour(image, x, y) == colour;
    return count;
}

TEST(a_thin_route_in_a_large_picture_has_a_halo)
{
    enum { SIDE = 2000 };
    struct maze maze = passage(SIDE);
    struct image image = paint(&maze, (struct scene){0});
    assert_in_range(SIDE - count_in_column(&image, SIDE / 2, INK), 10, 20);
    image_destroy(&image);
    maze_destroy(&maze);
}

TEST(ends_are_whole_and_large_enough_to_see)
{
    enum { SIDE = 500, SCALE = 4 };
    struct maze maze = passage(SIDE);
    struct image image = paint(&maze, (struct scene){.scale = SCALE});
    assert_int_equal(count_in_column(&image, 0, START_COLOUR), 0);
    assert_true(count_in_column(&image, 10, START_COLOUR) >= 12);
    assert_true(count_in_column(&image, SCALE * SIDE - 11, GOAL_COLOUR) >= 12);
    assert_true(count_in_column(&image, SCALE * SIDE - 11, PAPER) >= 2);
    image_destroy(&image);
    maze_destroy(&maze);
}

TEST(queries_have_their_own_ends_and_a_thinner_line)
{
    struct maze maze = passage(21);
    struct image one = paint(&maze, (struct scene){0});
    struct image query = paint(&maze, (struct scene){.has_queries = true});
    assert_true(count_in_column(&query, query.width / 2, PAPER) >
                count_in_column(&one, one.width / 2, PAPER));
    assert_int_equal(image_colour(&query, 16, query.height / 2), START_COLOUR);
    image_destroy(&one);
    image_destroy(&query);
    maze_destroy(&maze);
}

TEST(no_route_tints_both_regions_and_rings_the_gap)
{
    struct maze maze = passage(21);
    struct gap gap;
    grid_set(&maze.grid, 10, 10, false);
    assert_ok(search_gap(&maze.grid, maze.starts.items->at, maze.goals.items->at, &gap, &error));
    struct image image = paint(&maze, (struct scene){.gap = &gap});
    uint32_t left = image_colour(&image, image.width / 4, image.height / 2);
    uint32_t right = image_colour(&image, 3 * image.width / 4, image.height / 2);
    assert_true(colour_green(left) > colour_blue(left) && colour_blue(right) > colour_green(right));
    assert_in_range(image.height - count_in_column(&image, image.width / 2, INK), 8, 30);
    image_destroy(&image);
    gap_destroy(&gap);
    maze_destroy(&maze);
}

TEST(thin_walls_keep_their_contrast_when_shrunk)
{
    enum { SIDE = 640, PITCH = 32, SMALL_SIDE = 80 };
    struct image picture, small;
    assert_ok(image_create(&picture, SIDE, SIDE, 1, &error) &&
              image_create(&small, SMALL_SIDE, SMALL_SIDE, DEPTH_RGB, &error));
    picture.palette[0] = WHITE;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            image_set_index(&picture, x, y, x % PITCH == 2 || x % PITCH == 3);
    assert_ok(image_scale(&small, &picture, image_area(&picture), 1, &error));
    assert_in_range(colour_luma(image_colour(&small, 4, 9)), 160, 210);
    image_stretch_contrast(&small);
    assert_true(colour_luma(image_colour(&small, 4, 9)) < 40);
    assert_int_equal(image_colour(&small, 5, 9), WHITE);
    image_destroy(&picture);
    image_destroy(&small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_route_in_a_large_picture_has_a_halo),
        cmocka_unit_test(ends_are_whole_and_large_enough_to_see),
        cmocka_unit_test(queries_have_their_own_ends_and_a_thinner_line),
        cmocka_unit_test(no_route_tints_both_regions_and_rings_the_gap),
        cmocka_unit_test(thin_walls_keep_their_contrast_when_shrunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
