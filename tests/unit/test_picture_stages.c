/* Single stages of recognition, on pictures whose answer is known to the pixel. */
#include "support/testing.h"

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "pictures/paint.h"
#include "recognise/exact/two_tones.h"
#include "recognise/lattice/lattice.h"
#include "recognise/learned/view.h"
#include "recognise/outline.h"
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

/* A floor as the network gives it: its walls are thicker than the tiles. */
static void create_rough_floor(struct maze *pixels, const struct image *page)
{
    assert_ok(maze_create(pixels, page->width, page->height, &error));
    assert_ok(grid_create_like(&pixels->outside, &pixels->grid, &error));
    for (int y = 0; y < ROWS * PITCH; y++)
        for (int x = 0; x < COLUMNS * PITCH; x++)
            grid_set(&pixels->grid, x, y, tile_colour(x / PITCH, y / PITCH) == WHITE);
    assert_ok(set_erode(&pixels->grid, 2, &error));
}

TEST(a_rough_floor_is_fitted_to_the_tiles_unless_a_thin_wall_parts_them)
{
    for (int has_thin_wall = 0; has_thin_wall < 2; has_thin_wall++) {
        struct image page;
        struct maze pixels, lattice = {0};
        struct rectangle all = draw_tiles(&page);
        draw_mesh(&page, all, PITCH, 0xa0a0a0);
        create_rough_floor(&pixels, &page);
        grid_fill(&pixels.grid, (struct rectangle){3 * PITCH, 0, has_thin_wall, all.height}, false);
        assert_ok(lattice_of_tiles(&lattice, &pixels, &page, all, 0, &error));
        assert_int_equal(lattice.grid.width, has_thin_wall ? 0 : COLUMNS);
        assert_int_equal(lattice.grid.height, has_thin_wall ? 0 : ROWS);
        for (int y = 0; y < lattice.grid.height; y++)
            for (int x = 0; x < COLUMNS; x++)
                assert_int_equal(grid_open(&lattice.grid, x, y), tile_colour(x, y) == WHITE);
        maze_destroy(&lattice);
        maze_destroy(&pixels);
        image_destroy(&page);
    }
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
    assert_ok(tile_axis_find(&axis, &page, all, EAST, 0, &error));
    assert_float_equal(axis.pitch, PITCH, 0.1);
    image_destroy(&page);
}

TEST(a_view_has_the_means_and_maps_back)
{
    struct image page;
    struct view view;
    struct grid set, reduced;
    struct rectangle area = {3, 2, 40, 32}, last = {39, 30, 4, 4};
    uint8_t levels[10 * 8] = {[10 * 8 - 1] = CERTAIN};
    create_page(&page, 50, 40);
    fill(&page, (struct rectangle){3, 2, 2, 4}, 0x0155ab);
    fill(&page, last, 0x102030);
    assert_ok(view_create(&view, &page, area, 0.25, (struct points){0}, 1, &error));
    assert_int_equal(image_colour(&view.image, 0, 0), 0x80aad5);
    assert_int_equal(image_colour(&view.image, 1, 0), WHITE);
    assert_int_equal(image_colour(&view.image, 9, 7), 0x102030);

    struct point corner = {9, 7};
    assert_box_near(view_area_to_picture(&view, box_around(corner, 0)), last, 0);
    assert_true(point_equal(view_from_picture(&view, view_to_picture(&view, corner)), corner));
    assert_ok(grid_create(&set, page.width, page.height, &error));
    assert_ok(
        view_enlarge(&view, levels, (struct rectangle){0, 0, 10, 8}, CERTAIN / 2, &set, &error));
    assert_box_near(set_bounds(&set, true), last, 0);

    grid_fill(&set, (struct rectangle){12, 2, 1, 32}, true);
    assert_ok(view_reduce(&view, &set, &reduced, &error));
    assert_int_equal(set_count(&reduced, (struct rectangle){2, 0, 1, 8}), 8);
    assert_int_equal(set_count(&reduced, grid_area(&reduced)), 9);
    grid_destroy(&reduced);
    grid_destroy(&set);
    view_destroy(&view);
    image_destroy(&page);
}

TEST(a_spread_does_not_pass_a_diagonal_wall)
{
    struct grid set, way;
    assert_ok(grid_create(&set, 70, 70, &error));
    assert_ok(set_complement(&way, &set, &error));
    for (int i = 0; i < 70; i++)
        grid_set(&way, i, i, false);
    grid_set(&set, 64, 62, true);
    assert_ok(set_spread(&set, &way, 3, &error));
    assert_int_equal(set_count(&set, grid_area(&set)), 18);
    assert_true(grid_open(&set, 62, 61));
    assert_false(grid_open(&set, 63, 64));
    grid_destroy(&set);
    grid_destroy(&way);
}

/* -1 if the picture is not crisp. `extra` is painted over a black mesh. */
static int count_marks(struct rectangle extra, uint32_t colour)
{
    struct image picture;
    struct hints hints = plain_hints(UINT32_MAX);
    struct page page = {&picture, &hints, .area = create_page(&picture, 122, 122)};
    struct two_tones tones;
    draw_mesh(&picture, page.area, 30, BLACK);
    fill(&picture, extra, colour);
    assert_ok(two_tones_find(&tones, &page, page.area, &error));
    int count = tones.light.bits ? tones.marks.count : -1;
    two_tones_destroy(&tones);
    image_destroy(&picture);
    return count;
}

TEST(only_soft_edges_and_marks_may_have_a_third_colour)
{
    struct rectangle at_edge = {2, 2, 1, 28}, apart = {15, 2, 1, 28};
    assert_int_equal(count_marks(at_edge, 0x909090), 0);
    assert_int_equal(count_marks(apart, 0x909090), -1);
    assert_int_equal(count_marks(at_edge, 0xe0e0e0), 0);
    assert_int_equal(count_marks(apart, 0xe0e0e0), -1);
    assert_int_equal(count_marks((struct rectangle){10, 10, 8, 8}, 0xff0000), 1);
}

TEST(an_arrow_in_a_gap_does_not_make_two_doors_and_a_wall_makes_none)
{
    struct grid floor, outside, blank;
    struct rectangle box = {20, 20, 100, 100};
    assert_ok(grid_create(&floor, 140, 140, &error));
    assert_ok(set_complement(&outside, &floor, &error));
    assert_ok(grid_copy(&blank, &outside, &error));
    grid_fill(&outside, box, false);
    grid_fill(&blank, box, false);
    grid_fill(&floor, box_grown(box, -2), true);
    grid_fill(&blank, (struct rectangle){50, 20, 4, 2}, true);
    grid_fill(&blank, (struct rectangle){64, 20, 4, 2}, true);
    grid_fill(&blank, (struct rectangle){118, 80, 2, 10}, true);
    struct outline outline = {&floor, &outside, box, .corridor = 10};
    assert_ok(outline_find_doors(&outline, &blank, &error));
    assert_int_equal(outline.door_count, 2);
    assert_box_near(box_around(outline.doors[1], 0), (struct rectangle){117, 85, 1, 1}, 1);
    grid_destroy(&floor);
    grid_destroy(&outside);
    grid_destroy(&blank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rough_floor_is_fitted_to_the_tiles_unless_a_thin_wall_parts_them),
        cmocka_unit_test(long_outer_edges_do_not_decide_the_pitch),
        cmocka_unit_test(a_view_has_the_means_and_maps_back),
        cmocka_unit_test(a_spread_does_not_pass_a_diagonal_wall),
        cmocka_unit_test(only_soft_edges_and_marks_may_have_a_third_colour),
        cmocka_unit_test(an_arrow_in_a_gap_does_not_make_two_doors_and_a_wall_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
