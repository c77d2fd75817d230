#include "recognise/edge_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"
#include "recognise/tuning.h"

enum { PERIOD_LINES = 16, LONGEST_PERIOD = 1023 };
/* Pixels between those that are compared, since a photograph's edges are soft. */
enum { SPAN = 2 };

static void load_row(uint8_t *rgb, const struct image *image, int y)
{
    y = min_int(y, image->height - 1);
    if (image->depth == DEPTH_RGB)
        memcpy(rgb, image_row(image, y), 3 * (size_t)image->width);
    else
        for (int x = 0; x < image->width; x++)
            colour_store(rgb + 3 * (size_t)x, image_colour(image, x, y));
    for (int i = 0; i < 3 * SPAN; i++)
        rgb[3 * image->width + i] = rgb[3 * image->width + i - 3];
}

static uint8_t larger(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static uint8_t difference(uint8_t a, uint8_t b)
{
    return (uint8_t)(larger(a, b) - (a < b ? a : b));
}

/* `rows` are a row and the SPAN rows below it. */
static void measure_row(uint8_t *restrict strengths, uint8_t *restrict changes,
                        uint8_t *const rows[SPAN + 1], int width)
{
    const uint8_t *row = rows[0], *next = rows[1], *below = rows[SPAN];
    for (int i = 0; i < 3 * width; i++)
        changes[i] =
            larger(larger(difference(row[i], row[i + 3]), difference(row[i], row[i + 3 * SPAN])),
                   larger(difference(row[i], next[i]), difference(row[i], below[i])));
    for (int x = 0; x < width; x++, changes += 3)
        strengths[x] = larger(changes[0], larger(changes[1], changes[2]));
}

static bool measure_strengths(struct plane *strengths, const struct image *image,
                              struct error *error)
{
    size_t size = 3 * (size_t)(image->width + SPAN);
    uint8_t *buffer = allocate(SPAN + 2, size, error);
    bool ok = buffer && plane_create(strengths, image->width, image->height, error);
    for (int y = -SPAN; ok && y < image->height; y++) {
        uint8_t *rows[SPAN + 1];
        for (int i = 0; i <= SPAN; i++)
            rows[i] = buffer + (size_t)((y + SPAN + i) % (SPAN + 1)) * size;
        load_row(rows[SPAN], image, y + SPAN);
        if (y >= 0)
            measure_row(image_row(&strengths->image, y), buffer + (SPAN + 1) * size, rows,
                        image->width);
    }
    free(buffer);
    return ok;
}

/* The level that a strong edge has. Most pixels have none, so they are not counted. */
static int strong_level(const struct plane *strengths)
{
    uint64_t counts[LEVELS], total = 0, seen = 0;
    int level = FAINTEST_EDGE;
    plane_count(strengths, counts);
    for (int i = FAINTEST_EDGE; i < LEVELS; i++)
        total += counts[i];
    while (level < LIGHTEST && 4 * (seen += counts[level]) < 3 * total)
        level++;
    return level;
}

bool edge_map(struct grid *edges, const struct image *image, struct error *error)
{
    struct plane strengths = {0};
    bool ok = measure_strengths(&strengths, image, error) &&
              plane_select_range(
                  &strengths, max_int(FAINTEST_EDGE, (int)(EDGE_SHARE * strong_level(&strengths))),
                  LIGHTEST, edges, error);
    plane_destroy(&strengths);
    return ok;
}

static int luma_along(const struct image *image, struct point first, int way, int i)
{
    struct point at = point_moved(first, way, i);
    return colour_luma(image_colour(image, at.x, at.y));
}

/* A stroke is a fall and then a rise, each by a third of the line's range. */
static int count_periods(int counts[LONGEST_PERIOD + 1], const struct image *image,
                         struct point first, int way, int length)
{
    int darkest = LIGHTEST, lightest = 0, total = 0;
    for (int i = 0; i < length; i++) {
        int luma = luma_along(image, first, way, i);
        darkest = min_int(darkest, luma);
        lightest = max_int(lightest, luma);
    }
    int swing = max_int(FAINTEST_EDGE, (lightest - darkest) / 3);
    int extreme = luma_along(image, first, way, 0), last_rise = -1;
    for (int i = 0, sign = 1; i < length; i++) {
        int luma = luma_along(image, first, way, i), gain = sign * (luma - extreme);
        if (gain > 0 || gain <= -swing)
            extreme = luma;
        if (gain > -swing)
            continue;
        sign = -sign;
        if (sign > 0 && last_rise >= 0) {
            counts[min_int(i - last_rise, LONGEST_PERIOD)]++;
            total++;
        }
        last_rise = sign > 0 ? i : last_rise;
    }
    return total;
}

int stroke_period(const struct image *image, struct rectangle area)
{
    int counts[LONGEST_PERIOD + 1] = {0}, total = 0, period = 0;
    for (int i = 0; i < PERIOD_LINES; i++) {
        struct point row = {area.x, area.y + sampled_line(i, 0, area.height)};
        struct point column = {area.x + sampled_line(i, 0, area.width), area.y};
        total += count_periods(counts, image, row, EAST, area.width);
        total += count_periods(counts, image, column, SOUTH, area.height);
    }
    for (int seen = 0; 5 * seen < 2 * total;)
        seen += counts[++period];
    /* Grain and lettering make many short periods, which cover little of a line. */
    int64_t length = 0, covered = 0;
    int covering = 0;
    for (int i = 0; i <= LONGEST_PERIOD; i++)
        length += (int64_t)i * counts[i];
    while (6 * covered < length) {
        covering++;
        covered += (int64_t)covering * counts[covering];
    }
    return clamp_int(covering, period, 3 * period);
}
