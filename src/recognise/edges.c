#include "recognise/edges.h"

#include "grid/boxes.h"
#include "grid/sets.h"
#include "image/colour.h"

enum { EDGE_LENGTH = 4 };    /* In pixels: less than any wall that matters. */
enum { SAMPLED_LINES = 48 }; /* Each way. They cross hundreds of walls in any but a tiny maze. */

/* Sums of fourth powers, in which faint grid lines, texture and noise count for little. */
struct contrast {
    double in_floor, at_walls;
};

static bool is_marked(const struct blobs *marks, struct point at)
{
    for (int i = 0; i < marks->count; i++)
        if (rectangle_holds(box_grown(marks->items[i].box, 1), at))
            return true;
    return false;
}

static double step_at(const struct image *image, struct point at, int way)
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
        least = rectangle_holds(box, beside) ? fmin(least, step_at(image, beside, way)) : 0;
    }
    return least;
}

static void add_line(struct contrast *contrast, const struct reading *reading,
                     const struct subject *subject, struct point at, int way)
{
    const struct grid *main = &reading->outline.main;
    struct rectangle box = reading->outline.box;
    for (struct point next; rectangle_holds(box, next = point_moved(at, way, 1)); at = next) {
        double step = step_at(subject->image, at, way);
        if (step == 0 || is_marked(&subject->marks, at))
            continue;
        if (grid_open(main, at.x, at.y) && grid_open(main, next.x, next.y))
            contrast->in_floor += lasting_step(subject->image, box, at, way, step);
        else
            contrast->at_walls += step;
    }
}

double edges_in_floor(const struct reading *reading, const struct subject *subject)
{
    struct contrast contrast = {0};
    struct rectangle box = reading->outline.box;
    for (int i = 0; reading->outline.main.bits && i < SAMPLED_LINES; i++) {
        add_line(&contrast, reading, subject,
                 (struct point){box.x, box.y + sampled_line(i, 0, box.height)}, EAST);
        add_line(&contrast, reading, subject,
                 (struct point){box.x + sampled_line(i, 0, box.width), box.y}, SOUTH);
    }
    return contrast.in_floor / (contrast.in_floor + contrast.at_walls + 1);
}
