/* Single stages of recognition, on pictures whose answer is known to the pixel. */
#include "support/testing.h"

#include "base/memory.h"
#include "base/random.h"
#include "grid/boxes.h"
#include "grid/convex_hull.h"
#include "grid/sets.h"
#include "pictures/paint.h"
#include "recognise/area_reading.h"
#include "recognise/arrows.h"
#include "recognise/page_layout.h"
#include "recognise/tile_grid.h"
#include "recognise/tile_pitch.h"
#include "recognise/tuning.h"
#include "support/hints.h"

static void fill(struct image *image, struct rectangle box, uint32_t colour)
{
    paint_box(image, vector_of(box.x, box.y), vector_of(box_right(box), box_bottom(box)), colour);
}

static struct rectangle create_page(struct image *page, int width, int height)
{
    struct rectangle all = {0, 0, width, height};
    assert_ok(image_create(page, width, height, DEPTH_RGB, &error));
    fill(page, all, WHITE);
    return all;
}

static void assert_box_near(struct rectangle got, struct rectangle want, int tolerance)
{
    assert_true(box_holds(box_grown(want, tolerance), got));
    assert_true(box_holds(box_grown(got, tolerance), want));
}

/* Lines 2 pixels wide, from the box's corner on. */
static void draw_mesh(struct image *page, struct rectangle box, int pitch, uint32_t colour)
{
    for (int x = box.x; x < box_right(box); x += pitch)
        fill(page, (struct rectangle){x, box.y, 2, box.height}, colour);
    for (int y = box.y; y < box_bottom(box); y += pitch)
        fill(page, (struct rectangle){box.x, y, box.width, 2}, colour);
}

TEST(the_layout_has_dense_areas_in_reading_order_and_no_frame)
{
    static const struct rectangle MESHES[] = {
        {40, 50, 98, 98}, {220, 40, 122, 122}, {40, 230, 110, 110}};
    struct image page;
    struct page_layout layout;
    struct rectangle all = create_page(&page, 400, 400);
    assert_ok(page_layout_find(&layout, &page, all, 1, &error));
    assert_int_equal(layout.count, 0);

    draw_mesh(&page, (struct rectangle){5, 5, 390, 390}, 388, BLACK);
    fill(&page, (struct rectangle){220, 280, 120, 6}, BLACK);
    for (size_t i = 0; i < COUNT_OF(MESHES); i++)
        draw_mesh(&page, MESHES[i], 12, BLACK);
    assert_ok(page_layout_find(&layout, &page, all, 1, &error));
    assert_int_equal(layout.count, COUNT_OF(MESHES));
    for (size_t i = 0; i < COUNT_OF(MESHES); i++)
        assert_box_near(layout.areas[i], MESHES[i], 2);
    image_destroy(&page);
}

enum { COLUMNS = 12, ROWS = 9, PITCH = 20 };

static uint32_t tile_colour(int x, int y)
{
    return (x * x + 3 * y + x * y) % 5 < 2 ? 0x203040 : WHITE;
}

static struct rectangle draw_tiles(struct image *page)
{
    struct rectangle all = create_page(page, COLUMNS * PITCH + 2, ROWS * PITCH + 2);
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            fill(page, (struct rectangle){x * PITCH, y * PITCH, PITCH, PITCH}, tile_colour(x, y));
    return all;
}

TEST(a_tile_grid_gives_a_pixel_for_each_tile)
{
    for (int has_lines = 0; has_lines < 2; has_lines++) {
        struct image page;
        struct resampled tiles;
        struct rectangle all = draw_tiles(&page);
        if (has_lines)
            draw_mesh(&page, all, PITCH, 0xa0a0a0);
        assert_ok(tile_grid_find(&tiles, &page, all, &error));
        assert_int_equal(tiles.image.width, COLUMNS);
        assert_int_equal(tiles.image.height, ROWS);
        assert_int_equal(tiles.has_lines, has_lines);
        for (int y = 0; y < ROWS; y++)
            for (int x = 0; x < COLUMNS; x++)
                assert_int_equal(image_colour(&tiles.image, x, y), tile_colour(x, y));
        resampled_destroy(&tiles);
        image_destroy(&page);
    }
}

TEST(the_page_round_an_outer_wall_of_squares_is_no_tiles)
{
    enum { MARGIN = 2, GAP = 4 };
    struct image page;
    struct resampled tiles;
    struct rectangle all =
        create_page(&page, (COLUMNS + 2 * MARGIN) * PITCH, (ROWS + 2 * MARGIN) * PITCH);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            bool is_rim = x % (COLUMNS - 1) == 0 || y % (ROWS - 1) == 0;
            struct rectangle tile = {(x + MARGIN) * PITCH, (y + MARGIN) * PITCH, PITCH, PITCH};
            if (is_rim || tile_colour(x, y) != WHITE)
                fill(&page, box_grown(tile, -GAP / 2), BLACK);
        }
    }
    assert_ok(tile_grid_find(&tiles, &page, all, &error));
    assert_int_equal(tiles.image.width, COLUMNS);
    assert_int_equal(tiles.image.height, ROWS);
    assert_box_near(resampled_area(&tiles, (struct rectangle){0, 0, COLUMNS, ROWS}),
                    box_grown(all, -MARGIN * PITCH), 1);
    resampled_destroy(&tiles);
    image_destroy(&page);
}

/* Those edges fit any whole number of tiles between them. */
TEST(long_outer_edges_do_not_decide_the_pitch)
{
    enum { COUNT = 15, LENGTH = 400 };
    struct image page;
    struct tile_axis axis;
    struct rectangle all = create_page(&page, (COUNT + 2) * PITCH, LENGTH);
    fill(&page, (struct rectangle){PITCH, 0, COUNT * PITCH, LENGTH}, BLACK);
    for (int x = 2; x < COUNT; x += 2) {
        bool is_outermost = x == 2 || x == COUNT - 1;
        fill(&page, (struct rectangle){x * PITCH, 0, PITCH, is_outermost ? LENGTH : LENGTH / 9},
             WHITE);
    }
    assert_ok(tile_axis_find(&axis, &page, all, EAST, &error));
    assert_float_equal(axis.pitch, PITCH, 0.1);
    image_destroy(&page);
}

TEST(rooms_with_walls_between_some_are_no_tile_grid)
{
    struct image page;
    struct resampled tiles;
    struct rectangle all = draw_tiles(&page);
    for (int x = PITCH; x < COLUMNS * PITCH; x += 2 * PITCH)
        fill(&page, (struct rectangle){x - 1, 0, 2, all.height}, BLACK);
    assert_ok(tile_grid_find(&tiles, &page, all, &error));
    assert_null(tiles.image.pixels);
    resampled_destroy(&tiles);
    image_destroy(&page);
}

/* Shapes lie within this distance of the middle of their set, and point east. */
enum { REACH = 16 };
typedef bool shape(int along, int across);

static bool arrow(int along, int across)
{
    return along < 2 ? abs(across) <= 2 : abs(across) <= (REACH - along) * 2 / 3;
}

static bool triangle(int along, int across)
{
    return 2 * abs(across) <= REACH - along;
}

static bool disc(int along, int across)
{
    return along * along + across * across <= REACH * REACH;
}

static bool diamond(int along, int across)
{
    return abs(along) + abs(across) <= REACH;
}

static void create_shape(struct grid *set, shape *holds, struct point way)
{
    assert_ok(grid_create(set, 2 * REACH + 1, 2 * REACH + 1, &error));
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++)
            grid_set(set, REACH + x, REACH + y,
                     holds(x * way.x + y * way.y, y * way.x - x * way.y));
}

static void assert_sense(shape *holds, int sense)
{
    for (int direction = NORTH; direction <= EAST; direction++) {
        struct point way = point_moved((struct point){0, 0}, direction, 1);
        struct grid set;
        create_shape(&set, holds, way);
        struct rectangle box = set_bounds(&set, true);
        assert_int_equal(arrow_sense(&set, box, way), sense);
        assert_int_equal(arrow_sense(&set, box, (struct point){-way.x, -way.y}), -sense);
        grid_destroy(&set);
    }
}

TEST(arrows_and_triangles_point_and_other_shapes_do_not)
{
    assert_sense(arrow, 1);
    assert_sense(triangle, 1);
    assert_sense(disc, 0);
    assert_sense(diamond, 0);
}

TEST(the_hull_of_a_cross_is_a_diamond)
{
    struct grid set, hull;
    assert_ok(grid_create(&set, 100, 50, &error));
    assert_ok(convex_hull(&hull, &set, &error));
    assert_int_equal(set_count(&hull, grid_area(&hull)), 0);
    grid_destroy(&hull);

    struct point middle = {60, 25}; /* The rows span two words. */
    for (int direction = NORTH; direction <= EAST; direction++) {
        struct point tip = point_moved(middle, direction, REACH);
        grid_set(&set, tip.x, tip.y, true);
    }
    grid_set(&set, middle.x + 1, middle.y - 5, true);
    assert_ok(convex_hull(&hull, &set, &error));
    for (int y = 0; y < hull.height; y++)
        for (int x = 0; x < hull.width; x++)
            assert_int_equal(grid_open(&hull, x, y), diamond(x - middle.x, y - middle.y));
    grid_destroy(&hull);
    grid_destroy(&set);
}

TEST(a_reduced_copy_has_the_means_and_maps_back)
{
    struct image page;
    struct resampled copy;
    struct grid set;
    struct rectangle area = {3, 2, 14, 8}, last_cell = {11, 6, 6, 4};
    create_page(&page, 20, 12);
    fill(&page, (struct rectangle){3, 2, 2, 4}, 0x0155ab);
    fill(&page, last_cell, 0x102030);
    assert_ok(resample(&copy, &page, area, 4, 1, &error));
    assert_int_equal(copy.image.width, 3);
    assert_int_equal(copy.image.height, 2);
    assert_int_equal(image_colour(&copy.image, 0, 0), 0x80aad5);
    assert_int_equal(image_colour(&copy.image, 1, 0), WHITE);
    assert_int_equal(image_colour(&copy.image, 2, 1), 0x102030);

    struct point last = {2, 1};
    assert_box_near(resampled_area(&copy, box_around(last, 0)), last_cell, 0);
    assert_true(
        point_equal(resampled_from_picture(&copy, resampled_to_picture(&copy, last)), last));
    assert_true(point_equal(resampled_from_picture(&copy, (struct point){19, 11}), last));

    assert_ok(grid_create(&set, 3, 2, &error));
    grid_set(&set, last.x, last.y, true);
    assert_ok(resampled_enlarge_set(&copy, &page, &set, &error));
    assert_box_near(set_bounds(&set, true), last_cell, 0);
    grid_destroy(&set);
    resampled_destroy(&copy);
    image_destroy(&page);
}

static enum verdict read_area(const struct image *picture, struct rectangle area,
                              int64_t *pixels_in_vain)
{
    struct hints hints = plain_hints(UINT32_MAX);
    struct page page = {
        picture, &hints, {0, 0, picture->width, picture->height}, .pixels_in_vain = pixels_in_vain};
    struct area_reading reading;
    assert_ok(area_read(&reading, &page, area, &error));
    enum verdict verdict = reading.best.verdict;
    area_reading_destroy(&reading);
    return verdict;
}

/* Two hooks that face each other. */
static enum verdict read_brackets(int page_side)
{
    struct image page;
    int64_t pixels_in_vain = 0;
    create_page(&page, page_side, page_side);
    struct pen pen = {&page, BLACK, 4};

    paint_line(pen, vector_of(20, 60), vector_of(20, 140));
    paint_line(pen, vector_of(20, 140), vector_of(140, 140));
    paint_line(pen, vector_of(20, 20), vector_of(140, 20));
    paint_line(pen, vector_of(140, 20), vector_of(140, 100));
    paint_line(pen, vector_of(60, 20), vector_of(60, 100));
    paint_line(pen, vector_of(100, 60), vector_of(100, 140));
    enum verdict verdict = read_area(&page, (struct rectangle){16, 16, 128, 128}, &pixels_in_vain);
    image_destroy(&page);
    return verdict;
}

TEST(the_simplest_walls_are_a_maze_only_if_they_are_much_of_the_page)
{
    assert_int_equal(read_brackets(200), VERDICT_SOLVED);
    assert_int_equal(read_brackets(1000), VERDICT_NO_ENDS);
}

TEST(a_page_that_has_cost_much_in_vain_gets_few_more_candidates)
{
    struct image page;
    struct random random = {1};
    struct rectangle all = create_page(&page, 100, 100);
    int64_t fresh = 0, spent = MOST_PIXELS_IN_VAIN;
    for (int i = 0; i < box_area(all); i++)
        paint_pixel(&page, i % all.width, i / all.width, (uint32_t)random_below(&random, WHITE));
    read_area(&page, all, &fresh);
    read_area(&page, all, &spent);
    assert_true(fresh >= 8 * box_area(all));
    assert_in_range(spent - MOST_PIXELS_IN_VAIN, 1, 3 * box_area(all));
    image_destroy(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simplest_walls_are_a_maze_only_if_they_are_much_of_the_page),
        cmocka_unit_test(a_page_that_has_cost_much_in_vain_gets_few_more_candidates),
        cmocka_unit_test(the_layout_has_dense_areas_in_reading_order_and_no_frame),
        cmocka_unit_test(a_tile_grid_gives_a_pixel_for_each_tile),
        cmocka_unit_test(the_page_round_an_outer_wall_of_squares_is_no_tiles),
        cmocka_unit_test(long_outer_edges_do_not_decide_the_pitch),
        cmocka_unit_test(rooms_with_walls_between_some_are_no_tile_grid),
        cmocka_unit_test(arrows_and_triangles_point_and_other_shapes_do_not),
        cmocka_unit_test(the_hull_of_a_cross_is_a_diamond),
        cmocka_unit_test(a_reduced_copy_has_the_means_and_maps_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
