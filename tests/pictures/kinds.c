/* A person must be able to solve every picture without doubt. So marks, letters and seams get
 * rooms that are large enough, and only thick strokes are blurred or reduced. */
#include "pictures/kinds.h"

#include <string.h>

#include "image/colour.h"
#include "pictures/chance.h"
#include "pictures/choices.h"

static void clean(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    rooms_across(traits, random, 6, 22);
    pitch_between(traits, random, 7, 20);
    traits->margin = chance(random, 20) ? 0 : traits->margin;
}

static void tiny(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 3, 5);
    pitch_between(traits, random, 12, 60);
    traits->loops = 0;
    doors_or_dots(traits, random);
}

static void strokes(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    traits->is_soft = true;
    traits->pitch = uniform(random, 10, 24);
    traits->stroke =
        chance(random, 50) ? uniform(random, 0.7, 1.3) : traits->pitch * uniform(random, 0.25, 0.5);
    traits->margin += 2;
}

static void blocks(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    rooms_across(traits, random, 4, 14);
    use_blocks(traits, random, 3, 14);
    if (chance(random, 35))
        traits->pitch += uniform(random, 0.1, 0.9);
    if (chance(random, 20))
        traits->stretch = uniform(random, -0.25, 0.4);
}

static void pixels(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 4, 30);
    use_blocks(traits, random, 1, 2);
    traits->margin /= 8;
}

static void shaped(struct traits *traits, struct random *random, enum tiling shape)
{
    any_colours(traits, random);
    reshape(traits, random, shape);
    doors_or_dots(traits, random);
}

static void circular(struct traits *traits, struct random *random)
{
    shaped(traits, random, TILING_ROUND);
    if (chance(random, 55))
        traits->ends_at = AT_DOOR_AND_CENTRE;
}

static void hexagonal(struct traits *traits, struct random *random)
{
    shaped(traits, random, TILING_HEXAGONAL);
}

static void triangular(struct traits *traits, struct random *random)
{
    shaped(traits, random, TILING_TRIANGULAR);
    traits->columns += traits->columns / 2;
}

static void dots(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    mark(traits, random, ONE_OF(random, MARKS_DOTS, MARKS_CELLS));
    if (traits->ends_at == AT_ROOMS && chance(random, 30))
        traits->page = ONE_OF(random, WHITE, 0x303030, 0xc0d0e0);
}

static void dim_marks(struct traits *traits, struct random *random)
{
    static const uint32_t TINTS[][2] = {
        {0x226e28, 0xf0e8d8}, {0x963232, 0xf0e8d8}, {0x18a030, BLACK}};
    pitch_between(traits, random, 16, 24);
    mark(traits, random, ONE_OF(random, MARKS_DIM, MARKS_WALL_HUE));
    if (traits->marks == MARKS_WALL_HUE)
        use_theme(traits, PICK(random, TINTS));
}

static void ink_marks(struct traits *traits, struct random *random)
{
    large_marks(traits, random, ONE_OF(random, MARKS_INK_DOTS, MARKS_RINGS));
}

static void letters(struct traits *traits, struct random *random)
{
    large_marks(traits, random, MARKS_LETTERS);
}

static void words(struct traits *traits, struct random *random)
{
    traits->marks = MARKS_WORDS;
    if (chance(random, 75)) {
        any_shape(traits, random);
        return;
    }
    traits->ends_at = AT_ROOMS;
    rooms_across(traits, random, 5, 8);
    traits->pitch = roll(random, 46, 56);
}

static void arrows(struct traits *traits, struct random *random)
{
    large_marks(traits, random, MARKS_ARROWS);
    traits->ends_at = AT_DOORS;
    traits->marks_are_inside &= traits->shape == TILING_SQUARE;
}

static void clip_art(struct traits *traits, struct random *random)
{
    large_marks(traits, random, MARKS_CLIP_ART);
}

static void tiles(struct traits *traits, struct random *random)
{
    traits->walls = WALLS_BLOCKS;
    rooms_across(traits, random, 4, 8);
    grid_lines(traits, random);
    traits->floor = ONE_OF(random, FLOOR_PLAIN, FLOOR_PLAIN, FLOOR_VISITED, FLOOR_NUMBERED);
    if (traits->floor == FLOOR_NUMBERED)
        traits->pitch = roll(random, 22, 28);
}

static void fields(struct traits *traits, struct random *random)
{
    tiles(traits, random);
    traits->walls = WALLS_SCATTERED;
    rooms_across(traits, random, 8, 18);
    if (chance(random, 30)) {
        traits->stroke = 0;
        traits->margin = 0; /* Without lines, only the picture's edge can bound the field. */
    }
}

static void sprites(struct traits *traits, struct random *random)
{
    static const uint32_t THEMES[][2] = {
        {0x9c4a30, 0xe8d8a8}, {0x505058, 0x88c060}, {0x9098a8, 0x282430}, {0x286028, 0xd0b888}};
    use_theme(traits, PICK(random, THEMES));
    rooms_across(traits, random, 4, 8);
    traits->walls = WALLS_BLOCKS;
    traits->pitch = ONE_OF(random, 16, 20, 24);
    traits->stroke = 0;
    traits->margin = chance(random, 60) ? 0 : traits->margin;
    traits->page = ONE_OF(random, BLACK, WHITE);
    traits->floor = FLOOR_TEXTURED;
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_CLIP_ART;
}

static void floors(struct traits *traits, struct random *random)
{
    traits->floor = ONE_OF(random, FLOOR_SHADED, FLOOR_VISITED, FLOOR_RULED, FLOOR_GRAPH_PAPER,
                           FLOOR_FAINT_GRID);
    doors_or_dots(traits, random);
}

static void solved(struct traits *traits, struct random *random)
{
    any_shape(traits, random);
    traits->floor = FLOOR_SOLVED;
}

static void pages(struct traits *traits, struct random *random)
{
    light_colours(traits, random);
    any_shape(traits, random);
    traits->marks =
        ONE_OF(random, MARKS_NONE, MARKS_NONE, MARKS_ARROWS, MARKS_WORDS, MARKS_CLIP_ART);
    traits->surround = ONE_OF(random, SURROUND_TITLE, SURROUND_FRAME, SURROUND_BORDER);
    traits->margin += (int)traits->pitch;
}

static void windows(struct traits *traits, struct random *random)
{
    static void (*const CONTENTS[])(struct traits *, struct random *) = {clean, dots, blocks,
                                                                         tiles};
    PICK(random, CONTENTS)(traits, random);
    traits->surround = ONE_OF(random, SURROUND_WINDOW, SURROUND_WINDOW, SURROUND_AXES);
    if (traits->walls == WALLS_LINES)
        traits->margin += (int)traits->pitch;
}

static void several(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 7, 11);
    pitch_between(traits, random, 10, 15);
    any_shape(traits, random);
    doors_or_dots(traits, random);
    traits->more_mazes = (int)ONE_OF(random, 1, 1, 3, 3, 5);
    traits->margin = (int)(traits->pitch * uniform(random, 1.3, 2.5));
    traits->surround = ONE_OF(random, SURROUND_NONE, SURROUND_TITLE);
}

static void turned(struct traits *traits, struct random *random)
{
    printed(traits, random);
    traits->camera.angle =
        chance(random, 50) ? uniform(random, -0.1, 0.1) : uniform(random, 0, FULL_TURN);
}

static void resized(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    if (chance(random, 30))
        use_blocks(traits, random, 6, 10);
    else
        printed(traits, random);
    traits->camera.zoom = uniform(random, 0.6, 1.5);
    traits->camera.jpeg_quality = chance(random, 75) ? roll(random, 30, 90) : 0;
}

static void photos(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 6, 11);
    if (chance(random, 35))
        pages(traits, random);
    else
        printed(traits, random);
    traits->stroke = fmax(traits->stroke, 2);
    photograph(traits, random);
}

static void sketches(struct traits *traits, struct random *random)
{
    rooms_across(traits, random, 5, 9);
    traits->pitch = roll(random, 22, 32);
    traits->stroke = uniform(random, 1.8, 3.5);
    traits->is_soft = true;
    traits->margin += 12;
    mark(traits, random, ONE_OF(random, MARKS_NONE, MARKS_NONE, MARKS_DOTS, MARKS_LETTERS));
    if (traits->marks == MARKS_NONE)
        traits->ends_at = AT_DOORS;
    traits->floor = ONE_OF(random, FLOOR_PLAIN, FLOOR_PLAIN, FLOOR_RULED, FLOOR_GRAPH_PAPER);
    if (chance(random, 60))
        photograph(traits, random);
    traits->wobble = uniform(random, 0.05, 0.14);
}

static void any_maze(struct traits *traits, struct random *random)
{
    static void (*const MIX[])(struct traits *, struct random *) = {
        clean,     strokes, blocks,  pixels,   circular, hexagonal, dots,
        ink_marks, letters, arrows,  clip_art, tiles,    fields,    sprites,
        floors,    pages,   windows, turned,   resized,  photos,    sketches};
    PICK(random, MIX)(traits, random);
}

static void sealed(struct traits *traits, struct random *random)
{
    any_maze(traits, random);
    traits->is_sealed = true;
    traits->loops = 0;
}

/* The walls join the marks, though the floor does not. */
static void sealed_blocks(struct traits *traits, struct random *random)
{
    blocks(traits, random);
    traits->ends_at = AT_ROOMS;
    traits->marks = MARKS_CELLS;
    traits->is_sealed = true;
    traits->loops = 0;
}

static void given(struct traits *traits, struct random *random)
{
    if (chance(random, 15))
        sealed(traits, random);
    else
        any_maze(traits, random);
    traits->given = GIVEN_EXACTLY;
    if (traits->ends_at == AT_ROOMS && chance(random, 30))
        traits->marks = MARKS_NONE;
}

static void given_roughly(struct traits *traits, struct random *random)
{
    given(traits, random);
    traits->given = GIVEN_ROUGHLY;
}

static void no_maze(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    traits->decoy = (enum decoy)roll(random, DECOY_TEXT, DECOY_SHAPES);
    traits->surround =
        ONE_OF(random, SURROUND_NONE, SURROUND_NONE, SURROUND_TITLE, SURROUND_WINDOW);
    if (traits->decoy == DECOY_BARS || traits->decoy == DECOY_CURVES)
        traits->surround = SURROUND_AXES;
    if (chance(random, 20))
        photograph(traits, random);
}

static void weaves(struct traits *traits, struct random *random)
{
    any_colours(traits, random);
    rooms_across(traits, random, 7, 22);
    traits->walls = WALLS_WEAVE;
    traits->pitch = chance(random, 70) ? roll(random, 14, 36) : uniform(random, 16, 36);
    traits->inset = uniform(random, 0.13, 0.24);
    traits->stroke = chance(random, 35) ? 0 : uniform(random, 1, fmax(traits->pitch / 11, 1.1));
    traits->is_sealed = chance(random, 10);
    if (traits->pitch >= 20)
        doors_or_dots(traits, random);
    if (chance(random, 20))
        traits->surround = SURROUND_TITLE;
}

const struct kind KINDS[] = {{"clean", clean},
                             {"tiny", tiny},
                             {"strokes", strokes},
                             {"blocks", blocks},
                             {"pixels", pixels},
                             {"round", circular},
                             {"hexagonal", hexagonal},
                             {"triangular", triangular},
                             {"dots", dots},
                             {"dim-marks", dim_marks},
                             {"ink-marks", ink_marks},
                             {"letters", letters},
                             {"words", words},
                             {"arrows", arrows},
                             {"clip-art", clip_art},
                             {"tiles", tiles},
                             {"fields", fields},
                             {"sprites", sprites},
                             {"floors", floors},
                             {"solved", solved},
                             {"pages", pages},
                             {"windows", windows},
                             {"several", several},
                             {"turned", turned},
                             {"resized", resized},
                             {"photos", photos},
                             {"sketches", sketches},
                             {"sealed", sealed},
                             {"sealed-blocks", sealed_blocks},
                             {"given", given},
                             {"given-roughly", given_roughly},
                             {"no-maze", no_maze},
                             {"weaves", weaves}};
const size_t KIND_COUNT = COUNT_OF(KINDS);

const struct kind *kind_named(const char *name)
{
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (strcmp(KINDS[i].name, name) == 0)
            return &KINDS[i];
    return NULL;
}

struct traits kind_traits(const struct kind *kind, struct random *random)
{
    struct traits traits = {.ink = BLACK, .paper = WHITE, .page = WHITE};
    rooms_across(&traits, random, 6, 14);
    pitch_between(&traits, random, 13, 22);
    traits.branching = (int)ONE_OF(random, 0, 0, 25, 60);
    traits.loops = chance(random, 20) ? roll(random, 15, 70) : 0;
    traits.margin = roll(random, 2, 30);
    kind->choose(&traits, random);
    return traits;
}
