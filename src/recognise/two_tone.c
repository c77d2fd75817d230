#include "recognise/two_tone.h"

#include <math.h>

#include "grid/sets.h"
#include "recognise/hue.h"
#include "recognise/tuning.h"

enum { SAMPLED_LINES = 24 }; /* Each way. */

/* Levels. It is added to each change, so that a very faint wall is doubted on an even floor too. */
enum { LEAST_CHANGE = FAINTEST_EDGE / 4 };

struct scan_line {
    const struct image *image;
    struct point first;
    int way, length;
};

struct mean {
    double sum;
    int count;
};

static uint32_t colour_at(const struct scan_line *line, int i)
{
    struct point at = point_moved(line->first, line->way, i);
    return image_colour(line->image, at.x, at.y);
}

static int run_end(const struct scan_line *line, const struct grid *clear, int i, bool is_clear)
{
    for (struct point at = point_moved(line->first, line->way, i);
         i < line->length && grid_open(clear, at.x, at.y) == is_clear; i++)
        at = point_moved(at, line->way, 1);
    return i;
}

/* The wall lies from `wall` up to `after`, with at least `reach` pixels of floor to each side. */
static double unevenness_at(const struct scan_line *line, int wall, int after, int reach)
{
    uint32_t before_far = colour_at(line, wall - 1 - reach / 2),
             after_far = colour_at(line, after + reach / 2);
    uint32_t before_near = colour_at(line, wall - 1 - reach / 4),
             after_near = colour_at(line, after + reach / 4);
    int step = 0;
    for (int i = wall; i < after; i++) {
        uint32_t colour = colour_at(line, i);
        step = max_int(
            step, min_int(colour_distance(colour, before_far), colour_distance(colour, after_far)));
    }
    int change =
        colour_distance(before_far, after_far) +
        min_int(colour_distance(before_near, before_far), colour_distance(after_near, after_far));
    return fmin((double)(change + LEAST_CHANGE) / max_int(step, 1), 1);
}

static bool is_beside_drawn_route(const struct scan_line *line, int wall, int after, int reach)
{
    if (colour_chroma(colour_at(line, (wall + after) / 2)) >= WEAK_CHROMA)
        return false;
    int before_chroma = colour_chroma(colour_at(line, wall - 1 - reach / 2));
    return max_int(before_chroma, colour_chroma(colour_at(line, after + reach / 2))) >=
           2 * STRONG_CHROMA;
}

static void add_line(struct mean *mean, const struct scan_line *line, const struct wall_mask *walls)
{
    int floor = run_end(line, &walls->clear, 0, false),
        wall = run_end(line, &walls->clear, floor, true);
    while (wall < line->length) {
        int after = run_end(line, &walls->clear, wall, false),
            next = run_end(line, &walls->clear, after, true);
        int reach = min_int(min_int(wall - floor, next - after), walls->corridor);
        if (2 * reach > walls->corridor && !is_beside_drawn_route(line, wall, after, reach)) {
            mean->sum += unevenness_at(line, wall, after, reach);
            mean->count++;
        }
        floor = after;
        wall = next;
    }
}

double floor_unevenness(const struct candidate *candidate, const struct image *image)
{
    struct rectangle box = candidate->walls.box;
    struct mean mean = {0};
    for (int i = 0; i < SAMPLED_LINES; i++) {
        struct scan_line row = {
            image, {box.x, box.y + sampled_line(i, 0, box.height)}, EAST, box.width};
        struct scan_line column = {
            image, {box.x + sampled_line(i, 0, box.width), box.y}, SOUTH, box.height};
        add_line(&mean, &row, &candidate->walls);
        add_line(&mean, &column, &candidate->walls);
    }
    return mean.count > 0 ? mean.sum / mean.count : 1;
}
