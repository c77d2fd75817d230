#include "pictures/choices.h"

#include "image/colour.h"
#include "pictures/chance.h"

/* Walls and floor. */
static const uint32_t LIGHT_THEMES[][2] = {
    {BLACK, WHITE},    {BLACK, WHITE},       {0x333333, 0xf4f4f4}, {0x2050c8, 0xfff0c0},
    {0x14285a, WHITE}, {0x5a3214, 0xf5e6c8}, {0x502878, 0xf0e8ff}};
static const uint32_t DARK_THEMES[][2] = {{WHITE, BLACK},
                                          {0xf0f0f0, 0x101828},
                                          {0x1e3cff, BLACK},
                                          {0x30e0e0, 0x141414},
                                          {0xc8c8c8, 0x1e1e1e}};
static const uint32_t FAINT_THEMES[][2] = {
    {0xb0b0b0, WHITE}, {0x606060, 0xa0a0a0}, {0x505868, 0x181c24}, {0x90b8e0, 0xf8f8f0}};

void use_theme(struct traits *traits, const uint32_t theme[2])
{
    traits->ink = theme[0];
    traits->paper = traits->page = theme[1];
}

void light_colours(struct traits *traits, struct random *random)
{
    use_theme(traits, PICK(random, LIGHT_THEMES));
}

void any_colours(struct traits *traits, struct random *random)
{
    int choice = roll(random, 0, 9);
    if (choice < 7)
        use_theme(traits, PICK(random, LIGHT_THEMES));
    else if (choice < 9)
        use_theme(traits, PICK(random, DARK_THEMES));
    else
        use_theme(traits, PICK(random, FAINT_THEMES));
}

void rooms_across(struct traits *traits, struct random *random, int least, int most)
{
    traits->columns = roll(random, least, most);
    traits->rows = chance(random, 50) ? traits->columns : roll(random, least, most);
}

void pitch_between(struct traits *traits, struct random *random, int least, int most)
{
    traits->pitch = roll(random, least, most);
    traits->stroke = roll(random, 1, (int)traits->pitch / 5 + 1);
}

void reshape(struct traits *traits, struct random *random, enum tiling shape)
{
    traits->shape = shape;
    if (shape == TILING_SQUARE)
        return;
    traits->pitch = fmax(traits->pitch, 14);
    traits->stroke = uniform(random, 1.2, traits->pitch / 6);
    if (shape == TILING_ROUND)
        traits->rows = traits->columns = traits->rows / 2 + 1;
}

void any_shape(struct traits *traits, struct random *random)
{
    reshape(traits, random,
            ONE_OF(random, TILING_SQUARE, TILING_SQUARE, TILING_SQUARE, TILING_SQUARE, TILING_ROUND,
                   TILING_HEXAGONAL));
}

void mark(struct traits *traits, struct random *random, enum marks marks)
{
    traits->marks = marks;
    traits->ends_at = chance(random, 55) ? AT_ROOMS : AT_DOORS;
    traits->marks_are_inside = marks == MARKS_CELLS || chance(random, 35);
}

void doors_or_dots(struct traits *traits, struct random *random)
{
    if (traits->pitch >= 12 && chance(random, 40))
        mark(traits, random, MARKS_DOTS);
}

void large_marks(struct traits *traits, struct random *random, enum marks marks)
{
    use_theme(traits, chance(random, 85) ? PICK(random, LIGHT_THEMES) : PICK(random, DARK_THEMES));
    rooms_across(traits, random, 6, 11);
    pitch_between(traits, random, 20, 28);
    any_shape(traits, random);
    mark(traits, random, marks);
}

void use_blocks(struct traits *traits, struct random *random, int least, int most)
{
    traits->walls = WALLS_BLOCKS;
    traits->pitch = roll(random, least, most);
    traits->stroke = 0;
    if (chance(random, 50))
        traits->margin = 0;
    if (chance(random, 45))
        mark(traits, random, MARKS_CELLS);
}

void grid_lines(struct traits *traits, struct random *random)
{
    static const uint32_t THEMES[][3] = {{BLACK, WHITE, BLACK},         {BLACK, WHITE, 0xa0a0a0},
                                         {0x282828, 0xedf0fc, BLACK},   {0x0c3547, WHITE, 0xafd8f8},
                                         {0x808080, WHITE, 0xd0d0d0},   {0x404040, 0xe0e0e0, WHITE},
                                         {0xb0b8c8, 0x181c24, 0x3c4250}};
    const uint32_t *theme = PICK(random, THEMES);
    use_theme(traits, theme);
    traits->seam = theme[2];
    traits->pitch = roll(random, 12, 26);
    traits->stroke = traits->pitch >= 18 ? roll(random, 1, 2) : 1;
    traits->ends_at = AT_ROOMS;
    traits->marks = ONE_OF(random, MARKS_CELLS, MARKS_CELLS, MARKS_DOTS);
}

void printed(struct traits *traits, struct random *random)
{
    traits->stroke = roll(random, 2, 4);
    any_shape(traits, random);
    traits->stroke = fmax(traits->stroke, 2);
    doors_or_dots(traits, random);
    traits->margin += 8;
}

void photograph(struct traits *traits, struct random *random)
{
    struct camera_traits *camera = &traits->camera;
    traits->ink = ONE_OF(random, 0x383430, 0x202020, 0x283058);
    traits->paper = traits->page = ONE_OF(random, 0xe0dcd0, 0xf0f0f0, 0xd0d4dc, 0xe8d8b8);
    camera->angle = uniform(random, -0.25, 0.25);
    camera->tilt = uniform(random, 0, 0.3);
    camera->shade = uniform(random, 0.1, 0.55);
    camera->shadow = chance(random, 40) ? uniform(random, 0.15, 0.45) : 0;
    camera->on_desk = chance(random, 60);
    camera->blur = roll(random, 0, 1);
    camera->noise = roll(random, 2, 9);
    camera->jpeg_quality = roll(random, 55, 92);
}
