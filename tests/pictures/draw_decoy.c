/* Pictures that hold no maze. */
#include "pictures/artist.h"

static struct vector random_point(const struct artist *artist, struct vector low,
                                  struct vector high)
{
    double x = uniform(artist->random, low.x, high.x);
    return vector_of(x, uniform(artist->random, low.y, high.y));
}

static uint32_t cell_colour(const struct artist *artist, int column, int row, double phase)
{
    const struct traits *traits = artist->traits;
    if (traits->decoy == DECOY_CHECKERS)
        return (column + row) % 2 ? traits->ink : traits->paper;
    if (traits->decoy == DECOY_TABLE)
        return colour_mix(traits->paper, 0x4080d0, row == 0 ? 110 : row % 2 * 20);
    if (traits->decoy == DECOY_NOISE)
        return colour_mix(traits->paper, traits->ink, roll(artist->random, 0, OPAQUE));
    double heat =
        sin(column * 0.4 + phase) * cos(row * 0.3 - phase) + uniform(artist->random, -0.5, 0.5);
    return colour_mix(0xf0e8d0, heat > 0 ? 0xc01020 : 0x2040b0, (int)(fabs(heat) * OPAQUE / 1.5));
}

static void draw_cells(const struct artist *artist, struct vector low, struct vector high)
{
    const struct traits *traits = artist->traits;
    struct vector cell = {traits->pitch, traits->pitch};
    double phase = uniform(artist->random, 0, FULL_TURN);
    if (traits->decoy == DECOY_TABLE)
        cell = vector_of(roll(artist->random, 36, 70), 20);
    if (traits->decoy == DECOY_NOISE)
        cell.x = cell.y = roll(artist->random, 1, 3);
    for (int row = 0; low.y + (row + 1) * cell.y <= high.y; row++) {
        for (int column = 0; low.x + (column + 1) * cell.x <= high.x; column++) {
            struct vector from = {low.x + column * cell.x, low.y + row * cell.y};
            struct vector to = vector_moved(from, cell, 1);
            paint_box(artist->page, from, to, cell_colour(artist, column, row, phase));
            if (traits->decoy != DECOY_TABLE)
                continue;
            paint_frame((struct pen){artist->page, traits->ink, 1}, from,
                        vector_of(to.x + 1, to.y + 1));
            paint_number(artist->page, roll(artist->random, 0, 999), vector_mix(from, to, 0.5), 8,
                         traits->ink);
        }
    }
}

static void draw_bars(const struct artist *artist, struct vector low, struct vector high)
{
    int count = roll(artist->random, 4, 16);
    double width = (high.x - low.x) / count;
    for (int i = 0; i < count; i++) {
        struct vector top = {low.x + (i + 0.15) * width, uniform(artist->random, low.y, high.y)};
        paint_box(artist->page, top, vector_of(top.x + 0.7 * width, high.y),
                  bright_colour(artist->random));
    }
}

static void draw_curves(const struct artist *artist, struct vector low, struct vector high)
{
    enum { POINTS = 24 };
    for (int curves = roll(artist->random, 1, 4); curves > 0; curves--) {
        struct pen pen = {artist->page, bright_colour(artist->random), 2};
        struct vector at = {low.x, uniform(artist->random, low.y, high.y)};
        for (int i = 0; i < POINTS; i++) {
            double y = at.y + uniform(artist->random, -30, 30);
            struct vector next = {at.x + (high.x - low.x) / POINTS, fmin(fmax(y, low.y), high.y)};
            paint_line(pen, at, next);
            at = next;
        }
    }
}

static void draw_shapes(const struct artist *artist, struct vector low, struct vector high)
{
    for (int count = roll(artist->random, 8, 40); count > 0; count--) {
        struct vector centre = random_point(artist, low, high);
        double radius = uniform(artist->random, 8, 30);
        if (chance(artist->random, 50))
            draw_clip_art(artist, centre, radius);
        else
            paint_ring((struct pen){artist->page, artist->traits->ink, 2}, centre, radius);
    }
}

void draw_decoy(const struct artist *artist, struct vector low, struct vector high)
{
    switch (artist->traits->decoy) {
    case DECOY_TEXT:
        draw_prose(artist, low, high, uniform(artist->random, 6, 16), artist->traits->ink);
        break;
    case DECOY_BARS:
        draw_bars(artist, low, high);
        break;
    case DECOY_CURVES:
        draw_curves(artist, low, high);
        break;
    case DECOY_SHAPES:
        draw_shapes(artist, low, high);
        break;
    default:
        draw_cells(artist, low, high);
    }
}
