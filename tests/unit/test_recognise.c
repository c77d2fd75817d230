/* Pictures are drawn from seeds, recognised, solved and judged: see tests/pictures/README.md. */
#include "support/testing.h"

#include "image/colour.h"
#include "pictures/chance.h"
#include "pictures/judge.h"

enum { SEEDS = 12 };

/* What the first SEEDS pictures of each kind must give, with or without libjpeg. One round maze
 * counts as wrong because its route takes a few steps within its doorway. */
static const struct bar {
    const char *kind;
    int least_right, most_wrong;
} BARS[] = {
    {"clean", 12, 0},         {"tiny", 12, 0},      {"strokes", 12, 0},       {"blocks", 12, 0},
    {"pixels", 12, 0},        {"round", 11, 1},     {"hexagonal", 12, 0},     {"triangular", 12, 0},
    {"dots", 12, 0},          {"dim-marks", 12, 0}, {"ink-marks", 12, 0},     {"letters", 7, 0},
    {"words", 7, 0},          {"arrows", 9, 0},     {"clip-art", 12, 0},      {"tiles", 12, 0},
    {"fields", 12, 0},        {"sprites", 12, 0},   {"floors", 12, 0},        {"solved", 12, 0},
    {"pages", 10, 0},         {"windows", 12, 0},   {"several", 12, 0},       {"turned", 12, 0},
    {"resized", 11, 1},       {"photos", 12, 0},    {"sketches", 12, 0},      {"sealed", 11, 0},
    {"sealed-blocks", 12, 0}, {"given", 12, 0},     {"given-roughly", 12, 0}, {"no-maze", 12, 0},
    {"weaves", 11, 0},
};

TEST(every_kind_of_picture_meets_its_bar)
{
    int missed = 0;
    assert_int_equal(COUNT_OF(BARS), KIND_COUNT);
    for (const struct bar *bar = BARS; bar < BARS + COUNT_OF(BARS); bar++) {
        const struct kind *kind = kind_named(bar->kind);
        assert_non_null(kind);
        struct tally tally = judge_kind(kind, 0, SEEDS);
        if (tally.right < bar->least_right || tally.wrong > bar->most_wrong) {
            print_error("%s: %d right and %d wrong\n", bar->kind, tally.right, tally.wrong);
            tally_print_failures(&tally, kind, stderr);
            missed++;
        }
        free(tally.judgements);
    }
    assert_int_equal(missed, 0);
}

/* The looks below are never wrong. */

typedef void look(struct traits *traits, struct random *random);

/* Returns how many gave back their exact rooms. */
static int assert_all_right(look *choose, int count)
{
    struct kind kind = {"look", choose};
    struct tally tally = judge_kind(&kind, 0, count);
    tally_print_failures(&tally, &kind, stderr);
    free(tally.judgements);
    assert_int_equal(tally.right, count);
    return tally.exact_rooms;
}

static void plain(struct traits *traits, struct random *random)
{
    traits->stroke = roll(random, 2, 4);
    traits->loops = 0;
}

static void clean(struct traits *traits, struct random *random)
{
    static const uint32_t PAIRS[][2] = {{BLACK, WHITE},
                                        {0xb0b0b0, WHITE},
                                        {0x2050c8, 0xfff0c0},
                                        {0xf0f0f0, 0x101828},
                                        {0x1e3cff, BLACK}};
    const uint32_t *pair = PICK(random, PAIRS);
    plain(traits, random);
    traits->ink = pair[0];
    traits->paper = traits->page = pair[1];
}

static void framed(struct traits *traits, struct random *random)
{
    plain(traits, random);
    traits->surround = SURROUND_FRAME;
    traits->margin += 2 * (int)traits->pitch;
}

static void marked(struct traits *traits, struct random *random)
{
    plain(traits, random);
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_CELLS;
    traits->camera.noise = roll(random, 0, 4);
}

static void on_a_board(struct traits *traits, struct random *random)
{
    marked(traits, random);
    traits->camera.noise = 0;
    traits->stroke = 1;
    traits->paper = 0xb4b4b4;
    traits->ink = 0x606060;
    traits->margin += 30;
}

static void blocks(struct traits *traits, struct random *random)
{
    marked(traits, random);
    traits->camera.noise = 0;
    traits->walls = WALLS_BLOCKS;
    traits->stroke = 0;
    traits->pitch = roll(random, 6, 11);
}

/* Either tone makes a maze that joins the marks. */
static void light_blocks(struct traits *traits, struct random *random)
{
    blocks(traits, random);
    traits->ink = 0xc8c8c8;
    traits->paper = 0x1e1e1e;
    traits->page = 0x303030;
    traits->surround = SURROUND_FRAME;
    traits->margin = 34;
}

static void sealed_blocks(struct traits *traits, struct random *random)
{
    (chance(random, 50) ? blocks : light_blocks)(traits, random);
    traits->ends_in_corners = true;
    traits->is_sealed = true;
}

static void in_the_hue_of_a_mark(struct traits *traits, struct random *random)
{
    plain(traits, random);
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_WALL_HUE;
    traits->ink = ONE_OF(random, 0x226e28, 0x963232);
    traits->paper = traits->page = 0xf0e8d8;
}

static void turned(struct traits *traits, struct random *random)
{
    plain(traits, random);
    traits->camera.angle = uniform(random, 0, FULL_TURN);
}

static void photographed(struct traits *traits, struct random *random)
{
    turned(traits, random);
    traits->ink = 0x383430;
    traits->paper = traits->page = 0xe0dcd0;
    traits->camera.shade = uniform(random, 0.3, 0.6);
    traits->camera.noise = roll(random, 2, 7);
}

static void sealed(struct traits *traits, struct random *random)
{
    static look *const LOOKS[] = {clean, framed, marked, turned, photographed};
    PICK(random, LOOKS)(traits, random);
    traits->is_sealed = true;
}

TEST(clean_pictures_of_any_colours_give_back_their_rooms)
{
    assert_int_equal(assert_all_right(clean, 40), 40);
}

TEST(a_frame_is_no_wall)
{
    assert_int_equal(assert_all_right(framed, 15), 15);
}

TEST(coloured_cells_are_the_ends_of_a_closed_maze)
{
    assert_int_equal(assert_all_right(marked, 15), 15);
}

TEST(the_page_round_a_board_is_not_its_floor)
{
    assert_all_right(on_a_board, 15);
}

TEST(the_outer_wall_is_no_way_between_marks)
{
    assert_all_right(light_blocks, 15);
    struct kind kind = {"look", sealed_blocks};
    struct tally tally = judge_kind(&kind, 0, 30);
    tally_print_failures(&tally, &kind, stderr);
    free(tally.judgements);
    assert_int_equal(tally.wrong, 0);
    assert_in_range(tally.right, 29, 30);
}

TEST(a_mark_may_be_a_purer_colour_of_the_walls_hue)
{
    assert_all_right(in_the_hue_of_a_mark, 15);
}

TEST(mazes_are_solved_at_any_angle)
{
    assert_all_right(turned, 20);
}

TEST(shade_and_noise_change_nothing)
{
    assert_all_right(photographed, 20);
}

TEST(a_maze_with_no_route_is_given_none)
{
    assert_all_right(sealed, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_picture_meets_its_bar),
        cmocka_unit_test(clean_pictures_of_any_colours_give_back_their_rooms),
        cmocka_unit_test(a_frame_is_no_wall),
        cmocka_unit_test(coloured_cells_are_the_ends_of_a_closed_maze),
        cmocka_unit_test(the_page_round_a_board_is_not_its_floor),
        cmocka_unit_test(the_outer_wall_is_no_way_between_marks),
        cmocka_unit_test(a_mark_may_be_a_purer_colour_of_the_walls_hue),
        cmocka_unit_test(mazes_are_solved_at_any_angle),
        cmocka_unit_test(shade_and_noise_change_nothing),
        cmocka_unit_test(a_maze_with_no_route_is_given_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
