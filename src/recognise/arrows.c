/* Along its axis, an arrow is widest at the barbs, and narrows evenly from there to its tip. Behind
 * the barbs it narrows at once to the shaft, or ends. */
#include "recognise/arrows.h"

#include <math.h>

#include "grid/boxes.h"

enum { SLICES = 8, AXES = 8, SMALLEST_ARROW = 7 };
static const double TIP_SHARE = 0.5; /* Of the greatest width. A dot's or a box's ends are wider. */
static const double LOPSIDED = 0.15; /* Of that width: how far a slice may be off the axis. */
static const double ALONG_HEADING = 0.5; /* A cosine. An arrow at a door may slant. */

struct range {
    double least, most;
};

static void widen(struct range *range, double value)
{
    *range = (struct range){fmin(range->least, value), fmax(range->most, value)};
}

/* Gives the extent across the axis of each slice along it. */
static void slice(struct range slices[SLICES], const struct grid *pixels, struct rectangle box,
                  double angle)
{
    struct range length = {INFINITY, -INFINITY};
    double dx = cos(angle), dy = sin(angle);
    for (int i = 0; i < SLICES; i++)
        slices[i] = length;
    for (int pass = 0; pass < 2; pass++) {
        for (int y = box.y; y < box_bottom(box); y++) {
            for (int x = box.x; (x = grid_scan(pixels, x, y, true)) < box_right(box); x++) {
                double along = x * dx + y * dy;
                if (pass == 0)
                    widen(&length, along);
                else
                    widen(&slices[(int)(SLICES * (along - length.least) /
                                        (length.most - length.least + 0.5))],
                          y * dx - x * dy);
            }
        }
    }
}

static double width_of(struct range range)
{
    return range.most - range.least + 1;
}

/* Whether the slices are those of an arrow whose tip is the last. */
static bool points_forward(const struct range slices[SLICES])
{
    int barbs = 0;
    for (int i = 1; i < SLICES; i++)
        barbs = width_of(slices[i]) > width_of(slices[barbs]) ? i : barbs;
    double widest = width_of(slices[barbs]), axis = (slices[barbs].least + slices[barbs].most) / 2;
    if (barbs + 1 == SLICES ||
        width_of(slices[SLICES - 1]) > (barbs + 2 == SLICES ? 1 : TIP_SHARE) * widest)
        return false;
    for (int i = 0; i < SLICES; i++) {
        bool is_on_axis = fabs((slices[i].least + slices[i].most) / 2 - axis) <= LOPSIDED * widest;
        if (!is_on_axis || (i > barbs && width_of(slices[i]) >= width_of(slices[i - 1])))
            return false;
    }
    if (barbs <= 1)
        return width_of(slices[0]) > (1 - 2 * LOPSIDED) * widest;
    return width_of(slices[barbs - 2]) <= TIP_SHARE * widest &&
           width_of(slices[barbs - 2]) <= width_of(slices[0]) + 2;
}

int arrow_sense(const struct grid *pixels, struct rectangle box, struct point heading)
{
    double length = hypot(heading.x, heading.y);
    int sense = 0;
    if (box_long_side(box) < SMALLEST_ARROW || length == 0)
        return 0;
    for (int axis = 0; axis < AXES; axis++) {
        struct range slices[SLICES];
        double angle = 2 * M_PI * axis / AXES,
               agreement = (heading.x * cos(angle) + heading.y * sin(angle)) / length;
        if (fabs(agreement) < ALONG_HEADING)
            continue;
        slice(slices, pixels, box, angle);
        if (points_forward(slices))
            sense += agreement > 0 ? 1 : -1;
    }
    return clamp_int(sense, -1, 1);
}
