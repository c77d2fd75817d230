#include "output/digits.h"

#include <ctype.h>
#include <math.h>

/* In hundredths of a digit's height. */
enum { UNITS = 100, PEN = 14, DIGIT_WIDTH = 78, COMMA_WIDTH = 44 };
enum { MAX_PARTS = 4, ARC_POINTS = 24 };

/* An arc of an ellipse, in degrees clockwise from the right. With no radius it is one point. */
struct arc {
    short x, y, x_radius, y_radius, from, to;
};

/* Each is one stroke through its parts. A part at x = 0 is unused. */
// clang-format off
static const struct arc GLYPHS[][MAX_PARTS] = {
    {{39, 50, 26, 44, 0, 360}},
    {{.x = 20, 24}, {.x = 44, 6}, {.x = 44, 94}},
    {{38, 30, 24, 24, 195, 400}, {.x = 14, 94}, {.x = 65, 94}},
    {{37, 27, 23, 21, 205, 450}, {37, 71, 26, 23, 270, 515}},
    {{.x = 53, 94}, {.x = 53, 6}, {.x = 11, 68}, {.x = 68, 68}},
    {{.x = 60, 6}, {.x = 21, 6}, {37, 66, 27, 28, 225, 510}},
    {{52, 62, 39, 56, 280, 180}, {39, 67, 26, 27, 180, 540}},
    {{.x = 13, 6}, {.x = 65, 6}, {.x = 30, 94}},
    {{39, 27, 22, 21, 90, 450}, {39, 71, 26, 23, 270, 630}},
    {{26, 38, 39, 56, 100, 0}, {39, 33, 26, 27, 0, 360}},
    {{20, 88, 3, 3, 0, 360}, {.x = 15, 110}},
    {{22, 90, 3, 3, 0, 360}},
};
// clang-format on
enum { COMMA_GLYPH = 10, POINT_GLYPH };

static const struct arc *glyph_of(char character)
{
    if (isdigit((unsigned char)character))
        return GLYPHS[character - '0'];
    return GLYPHS[character == '.' ? POINT_GLYPH : COMMA_GLYPH];
}

static int width_of(char character)
{
    return isdigit((unsigned char)character) ? DIGIT_WIDTH : COMMA_WIDTH;
}

double digits_width(const char *text, double height)
{
    int width = 0;
    for (; *text; text++)
        width += width_of(*text);
    return width * height / UNITS;
}

static void paint_glyph(struct canvas *canvas, const struct arc *glyph, struct vector corner,
                        double unit, uint32_t colour)
{
    struct vector points[MAX_PARTS * ARC_POINTS];
    size_t count = 0;
    for (const struct arc *arc = glyph; arc < glyph + MAX_PARTS && arc->x; arc++) {
        for (int i = 0; i < (arc->x_radius ? ARC_POINTS : 1); i++) {
            double angle =
                (arc->from + (arc->to - arc->from) * i / (ARC_POINTS - 1.0)) * M_PI / 180;
            points[count++] =
                (struct vector){corner.x + unit * (arc->x + arc->x_radius * cos(angle)),
                                corner.y + unit * (arc->y + arc->y_radius * sin(angle))};
        }
    }
    canvas_stroke(canvas, points, count, PEN * unit, colour);
}

void digits_paint(struct canvas *canvas, struct vector middle, const char *text, double height,
                  uint32_t colour)
{
    struct vector corner = {middle.x - digits_width(text, height) / 2, middle.y - height / 2};
    for (; *text; text++) {
        paint_glyph(canvas, glyph_of(*text), corner, height / UNITS, colour);
        corner.x += width_of(*text) * height / UNITS;
    }
}
