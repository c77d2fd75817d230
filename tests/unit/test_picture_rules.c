/* Pictures that are easy to misread. Those of the first group get a worse answer without one step
 * of recognition: after a change to the generator, switch it off and check that its test still
 * fails. */
#include "support/testing.h"

#include "pictures/chance.h"
#include "pictures/choices.h"
#include "pictures/font.h"
#include "pictures/judge.h"
#include "pictures/paint.h"

/* Looks */

/* Black lines on white, with two doors. */
static void roomy(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 6, 9);
    traits->pitch = roll(random, 24, 32);
    traits->stroke = roll(random, 3, 5);
    traits->loops = 0;
}

static void sealed(struct traits *traits, struct random *random)
{
    roomy(traits, random);
    traits->is_sealed = true;
}

static void blurred(struct traits *traits, struct random *random)
{
    roomy(traits, random);
    traits->camera.blur = roll(random, 1, 3);
    traits->camera.noise = roll(random, 0, 6);
}

static void blurred_and_sealed(struct traits *traits, struct random *random)
{
    blurred(traits, random);
    traits->is_sealed = true;
}

static void marked(struct traits *traits, struct random *random)
{
    roomy(traits, random);
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_DOTS;
}

static void round_and_marked(struct traits *traits, struct random *random)
{
    marked(traits, random);
    traits->shape = TILING_ROUND;
}

static void round_and_sealed(struct traits *traits, struct random *random)
{
    round_and_marked(traits, random);
    traits->is_sealed = true;
}

static void thick_walls(struct traits *traits, struct random *random)
{
    roomy(traits, random);
    traits->stroke = roll(random, 7, 9);
}

static void on_a_board(struct traits *traits, struct random *random)
{
    marked(traits, random);
    traits->stroke = roll(random, 1, 2);
    traits->paper = ONE_OF(random, 0x505050, 0x707070);
    traits->ink = 0x282828;
    traits->margin = 30;
}

static void on_a_light_board(struct traits *traits, struct random *random)
{
    on_a_board(traits, random);
    traits->paper ^= WHITE;
    traits->ink ^= WHITE;
    traits->page = BLACK;
}

static void chalk(struct traits *traits, struct random *random)
{
    roomy(traits, random);
    traits->ink = 0xf0f0f0;
    traits->paper = traits->page = ONE_OF(random, 0x707070, 0x909090);
    traits->camera.shade = uniform(random, 0.5, 0.7);
}

static void blocks_of_any_tone(struct traits *traits, struct random *random)
{
    static const uint32_t TONES[][2] = {{BLACK, WHITE}, {WHITE, BLACK}, {0xc8c8c8, 0x1e1e1e}};
    use_theme(traits, PICK(random, TONES));
    rooms_across(traits, random, 4, 8);
    use_blocks(traits, random, 6, 12);
    traits->page = ONE_OF(random, BLACK, WHITE);
    traits->margin = (int)traits->pitch * roll(random, 0, 4);
    traits->is_sealed = chance(random, 40);
}

static void given_blocks(struct traits *traits, struct random *random)
{
    blocks_of_any_tone(traits, random);
    traits->marks = MARKS_NONE;
    traits->given = ONE_OF(random, GIVEN_EXACTLY, GIVEN_ROUGHLY);
}

static void shapes(struct traits *traits, struct random *random)
{
    traits->decoy = DECOY_SHAPES;
    traits->camera.blur = roll(random, 0, 1);
}

static void blocks_on_a_board(struct traits *traits, struct random *random)
{
    on_a_board(traits, random);
    rooms_across(traits, random, 4, 5);
    use_blocks(traits, random, 20, 28);
    traits->marks = MARKS_NONE;
    traits->ends_at = AT_DOORS;
}

static void thick_and_sealed(struct traits *traits, struct random *random)
{
    thick_walls(traits, random);
    traits->is_sealed = true;
}

static void marked_blocks(struct traits *traits, struct random *random)
{
    blocks_of_any_tone(traits, random);
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_CELLS;
}

static void sealed_in_a_window(struct traits *traits, struct random *random)
{
    marked_blocks(traits, random);
    traits->is_sealed = true;
    traits->given = GIVEN_EXACTLY;
    traits->surround = SURROUND_WINDOW;
}

/* Changes to the page */

static bool is_inner_wall(const struct side *side)
{
    return !side->is_open && side->rooms[1] != NO_ROOM;
}

/* A wall that would give a sealed maze a route, or another maze a much shorter one. */
static const struct side *best_shortcut(const struct puzzle *puzzle)
{
    const struct side *best = NULL;
    int least = INT32_MAX;
    for (int i = 0; i < 2 * puzzle->graph.side_count; i++) {
        const struct side *side = &puzzle->graph.sides[i / 2];
        if (!is_inner_wall(side))
            continue;
        int from_start = puzzle->ends[0].distances[side->rooms[i % 2]];
        int to_goal = puzzle->ends[1].distances[side->rooms[1 - i % 2]];
        if (from_start != UNREACHED && to_goal != UNREACHED && from_start + to_goal < least) {
            least = from_start + to_goal;
            best = side;
        }
    }
    assert_non_null(best);
    return best;
}

/* Paints over the middle `share` of a wall of a square maze. */
static void repaint(struct image *page, const struct sample *sample, const struct side *side,
                    double share, uint32_t colour)
{
    const struct puzzle *puzzle = sample->puzzles;
    struct vector from = puzzle_to_page(puzzle, vector_mix(side->from, side->to, (1 - share) / 2));
    struct vector to = puzzle_to_page(puzzle, vector_mix(side->from, side->to, (1 + share) / 2));
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            struct vector offset = vector_between(from, vector_of(x + 0.5, y + 0.5));
            struct vector along = vector_towards(from, to);
            double on = vector_dot(offset, along), off = vector_dot(offset, vector_across(along));
            bool is_within =
                on >= 0 && on < vector_distance(from, to) && fabs(off) < sample->traits.stroke;
            if (is_within && image_colour(page, x, y) == sample->traits.ink)
                paint_pixel(page, x, y, colour);
        }
    }
}

static void fade_a_wall(struct image *page, const struct sample *sample)
{
    repaint(page, sample, best_shortcut(sample->puzzles), 0.8, 0x909090);
}

static void crack_a_wall(struct image *page, const struct sample *sample)
{
    repaint(page, sample, best_shortcut(sample->puzzles), 0.08, WHITE);
}

static void fade_inner_walls(struct image *page, const struct sample *sample)
{
    const struct room_graph *graph = &sample->puzzles->graph;
    for (int i = 0; i < graph->side_count; i += 2)
        if (is_inner_wall(&graph->sides[i]))
            repaint(page, sample, &graph->sides[i], 1, 0xc0c0c0);
}

static void rule_in_ink(struct image *page, const struct sample *sample)
{
    for (int y = 7; y < page->height; y += 41)
        paint_box(page, vector_of(0, y), vector_of(page->width, y + 1), sample->traits.ink);
}

static void colour_inner_walls(struct image *page, const struct sample *sample)
{
    const struct room_graph *graph = &sample->puzzles->graph;
    for (int i = 0; i < graph->side_count; i += 2)
        if (is_inner_wall(&graph->sides[i]))
            repaint(page, sample, &graph->sides[i], 1, 0xffff60);
}

static void thin_a_wall(struct image *page, const struct sample *sample)
{
    const struct puzzle *puzzle = sample->puzzles;
    const struct side *side = best_shortcut(puzzle);
    repaint(page, sample, side, 0.7, WHITE);
    paint_line((struct pen){page, BLACK, 1}, puzzle_to_page(puzzle, side->from),
               puzzle_to_page(puzzle, side->to));
}

static void letter_the_rooms(struct image *page, const struct sample *sample)
{
    const struct puzzle *puzzle = sample->puzzles;
    for (int room = 3; room < puzzle->graph.room_count; room += 17)
        paint_text(page, "X", puzzle_room_on_page(puzzle, room), 0.5 * sample->traits.pitch,
                   sample->traits.ink);
}

static const struct rule {
    const char *purpose;
    struct kind kind; /* One of KINDS if it has only a name. */
    uint64_t seed;
    retouching *retouch;
    bool may_refuse;
} RULES[] = {
    {"colours sharpen the floor", {"given", NULL}, .seed = 11},
    {"two gaps in the outer wall are the ends", {"round", NULL}, .seed = 11},
    {"two marks in colour are the ends", {"look", round_and_marked}, .seed = 1, letter_the_rooms},
    {"a narrow way survives being enlarged", {"tiles", NULL}, .seed = 11},
    {"floor far from all ink is clear", {"fields", NULL}, .seed = 3},
    {"a doubtful maze gets a second look", {"ink-marks", NULL}, .seed = 21},
    {"a frame is no outer wall", {"pixels", NULL}, .seed = 7},
    {"a margin is no outer wall", {"several", NULL}, .seed = 19},
    {"a dark outer wall settles the tone", {"sealed-blocks", NULL}, .seed = 21},
    {"a drawing that parts the ends is no wall", {"clip-art", NULL}, .seed = 8},
    {"a crack in a round wall is closed",
     {"look", round_and_sealed},
     .seed = 4,
     crack_a_wall,
     .may_refuse = true},
    {"a thin wall that is blurred is a wall",
     {"look", blurred},
     .seed = 0,
     thin_a_wall,
     .may_refuse = true},
    {"faint walls on a dark floor are no noise", {"look", on_a_board}, .seed = 1},

    {"a faint wall is not crossed", {"look", sealed}, .seed = 1, fade_a_wall},
    {"a crack is no passage",
     {"look", blurred_and_sealed},
     .seed = 2,
     crack_a_wall,
     .may_refuse = true},
    {"ruled lines as dark as the walls are no walls",
     {"look", thick_walls},
     .seed = 1,
     rule_in_ink},
    {"a thin wall is not erased",
     {"look", thick_and_sealed},
     .seed = 2,
     thin_a_wall,
     .may_refuse = true},

    {"pale walls are seen in a plain maze", {"look", roomy}, .seed = 0, colour_inner_walls},
    {"pale coloured walls are walls", {"look", marked}, .seed = 0, colour_inner_walls},
    {"gaps left by missed walls are no ends", {"look", blurred}, .seed = 2, fade_inner_walls},
    {"chalk is read in uneven light", {"look", chalk}, .seed = 2},
    {"a dark board on a light page is floor", {"look", blocks_on_a_board}, .seed = 2},
    {"a light board on a dark page is floor", {"look", on_a_light_board}, .seed = 0},
    {"a given point tells the floor", {"look", given_blocks}, .seed = 21},
    {"a guessed end does not prove no route",
     {"look", blocks_of_any_tone},
     .seed = 15,
     .may_refuse = true},
    {"a route round the maze is doubted", {"look", blocks_of_any_tone}, .seed = 16},
    {"an icon is no maze", {"look", shapes}, .seed = 65},
    {"two of many coloured shapes are no ends", {"look", shapes}, .seed = 6},
    {"shapes of many colours are no walls", {"look", shapes}, .seed = 28},
    {"marks do not stand where walls meet", {"look", marked_blocks}, .seed = 5},
    {"a window gives no way round a sealed maze", {"look", sealed_in_a_window}, .seed = 34},
    {"a weave's gaps may be as wide as its passages", {"weaves", NULL}, .seed = 32},
    {"a weave's pitch may end in half a pixel", {"weaves", NULL}, .seed = 23},
    {"a weave's outlines are not its floor", {"weaves", NULL}, .seed = 25},
    {"a route along a weave's walls is not believed", {"weaves", NULL}, .seed = 237},
    {"a weave's thick walls are no tiles", {"weaves", NULL}, .seed = 61, .may_refuse = true},
    {"an unclear crossing is refused", {"weaves", NULL}, .seed = 55, .may_refuse = true},
};

static void check_rule(void **state)
{
    const struct rule *rule = *state;
    const struct kind *kind = rule->kind.choose ? &rule->kind : kind_named(rule->kind.name);
    struct sample sample;
    assert_non_null(kind);
    sample_create_retouched(&sample, kind, rule->seed, rule->retouch);
    struct judgement judgement = judge_sample(&sample);
    sample_destroy(&sample);
    if (judgement.outcome > (rule->may_refuse ? OUTCOME_REFUSED : OUTCOME_RIGHT))
        fail_msg("%s (%s)", outcome_name(judgement.outcome), judgement.detail.message);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(RULES)];
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        tests[i] =
            (struct CMUnitTest){RULES[i].purpose, check_rule, .initial_state = (void *)&RULES[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
