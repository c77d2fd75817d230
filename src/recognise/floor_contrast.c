#include "recognise/floor_contrast.h"

#include <math.h>

#include "grid/sets.h"
#include "image/colour.h"

enum { EDGE_LENGTH = 4 };    /* In pixels: less than any wall that matters. */
enum { SAMPLED_LINES = 24 }; /* Each way. They cross hundreds of walls in any but a tiny maze. */

enum { NOISE = 8 * 8 * 8 * 8 }; /* Steps of a few levels are the most, and add up to nothing. */

/* Sums of fourth powers, in which faint grid lines, texture and noise count for little. */
struct contrast {
    double in_floor, at_walls;
};

static inline double step_at(const struct image *image, struct point at, int way)
{
    struct point next = point_moved(at, way, 1);
    double square =
        colour_difference(image_colour(image, at.x, at.y), image_colour(image, next.x, next.y));
    return square * square;
}

/* A wall's edge runs on, as noise and the moire of a photographed screen do not. Gives the least of
 * its steps, from `least` at `at` on. */
static double lasting_step(const struct image *image, struct rectangle box, struct point at,
                           int way, double least)
{
    for (int i = 1; least > 0 && i < EDGE_LENGTH; i++) {
        struct point beside = point_moved(at, way == EAST ? SOUTH : EAST, i);
        if (!rectangle_holds(box, beside))
            return 0;
        least = fmin(least, step_at(image, beside, way));
    }
    return least;
}

static bool is_main_floor(const struct candidate *candidate, struct point at)
{
    return grid_open(&candidate->outline.main, at.x, at.y) &&
           grid_open(&candidate->floor, at.x, at.y);
}

/* A threshold may take a dark part of the floor for ink, with the walls in it. */
static bool is_deep_in_ink(const struct candidate *candidate, struct point at)
{
    const struct wall_mask *walls = &candidate->walls;
    if (2 * walls->wall > walls->corridor)
        return false;
    for (int direction = 0; direction < 8; direction++) {
        struct point away = point_moved(at, direction, walls->wall + 1);
        if (!rectangle_holds(walls->box, away) || grid_open(&walls->clear, away.x, away.y))
            return false;
    }
    return true;
}

static void add_line(struct contrast *contrast, const struct candidate *candidate,
                     const struct picture_info *info, struct point at, int way)
{
    const struct image *image = &info->copy.image;
    struct rectangle box = candidate->walls.box;
    uint32_t last = image_colour(image, at.x, at.y);
    for (struct point next; rectangle_holds(box, next = point_moved(at, way, 1)); at = next) {
        uint32_t colour = image_colour(image, next.x, next.y);
        double square = colour_difference(last, colour), step = square * square;
        last = colour;
        if (step < NOISE || blobs_find(&info->marks, at, 1))
            continue;
        bool is_in_floor = is_main_floor(candidate, at) && is_main_floor(candidate, next);
        if (is_in_floor || is_deep_in_ink(candidate, at))
            contrast->in_floor += lasting_step(image, box, at, way, step);
        else
            contrast->at_walls += step;
    }
}

double floor_contrast(const struct candidate *candidate, const struct picture_info *info)
{
    struct contrast contrast = {0};
    struct rectangle box = candidate->walls.box;
    for (int i = 0; i < SAMPLED_LINES; i++) {
        struct point row = {box.x, box.y + sampled_line(i, 0, box.height)};
        struct point column = {box.x + sampled_line(i, 0, box.width), box.y};
        add_line(&contrast, candidate, info, row, EAST);
        add_line(&contrast, candidate, info, column, SOUTH);
    }
    return contrast.in_floor / (contrast.in_floor + contrast.at_walls + 1);
}
