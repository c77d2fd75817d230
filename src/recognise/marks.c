#include "recognise/marks.h"

#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"

enum { SHADING = 28 }; /* Of luma. Further towards the ink's, a pixel is part wall. */

static void lift(const struct subject *subject, const struct blob *blob, struct grid *floor,
                 bool negative)
{
    int luma = colour_luma(blob->colour);
    int shading = min_int(SHADING, (negative ? LIGHTEST - luma : luma) / 2);
    for (int y = blob->box.y; y < box_bottom(blob->box); y++) {
        for (int x = blob->box.x; x < box_right(blob->box); x++) {
            int darker = luma - colour_luma(image_colour(subject->image, x, y));
            if (grid_open(&subject->marks.pixels, x, y) && (negative ? -darker : darker) <= shading)
                grid_set(floor, x, y, true);
        }
    }
}

void marks_lift(const struct subject *subject, struct grid *floor, bool negative)
{
    for (int i = 0; i < subject->marks.count; i++)
        lift(subject, &subject->marks.items[i], floor, negative);
}

/* Whether there is wall just beyond the mark, going that way from one of its pixels. */
static bool ends_in_wall(const struct grid *pixels, const struct grid *clear, struct point at,
                         int way)
{
    while (grid_open(pixels, at.x, at.y))
        at = point_moved(at, way, 1);
    if (grid_contains(clear, point_moved(at, way, 1)))
        at = point_moved(at, way, 1);
    return !grid_open(clear, at.x, at.y);
}

/* A wall goes under the mark where it comes out on both sides. The middle is floor in any case. */
static void restore_walls(const struct grid *pixels, struct rectangle box, const struct body *body,
                          struct grid *floor)
{
    struct rectangle middle = box_around(box_middle(box), body->corridor / 3);
    for (struct point at = {box.x, box.y}; at.y < box_bottom(box); at.y++) {
        for (at.x = box.x; at.x < box_right(box); at.x++) {
            if (!grid_open(pixels, at.x, at.y) || !grid_open(floor, at.x, at.y) ||
                rectangle_holds(middle, at))
                continue;
            int across = ends_in_wall(pixels, &body->clear, at, WEST) +
                         ends_in_wall(pixels, &body->clear, at, EAST);
            int down = ends_in_wall(pixels, &body->clear, at, NORTH) +
                       ends_in_wall(pixels, &body->clear, at, SOUTH);
            bool in_line = abs(at.x - box_middle(box).x) <= middle.width / 2
                               ? down < 2
                               : abs(at.y - box_middle(box).y) <= middle.width / 2 && across < 2;
            grid_set(floor, at.x, at.y, in_line || (across < 2 && down < 2));
        }
    }
}

/* Erases the ink round a mark, if it stands free and goes no further. */
static bool erase_ring(struct rectangle box, struct grid *floor, struct error *error)
{
    struct rectangle around =
        box_overlap(box_grown(box, 2 + box_short_side(box) / 2), grid_area(floor));
    struct grid ink = {0};
    struct flood_fill fill = {.set = &ink, .diagonal = true};
    bool ok = set_cut(&ink, floor, around, error);
    if (ok)
        set_invert(&ink);
    for (int side = 0; ok && side < 2 * (around.width + around.height); side++) {
        int along = side / 2 - around.width;
        struct point edge = along < 0 ? (struct point){side / 2, side % 2 * (around.height - 1)}
                                      : (struct point){side % 2 * (around.width - 1), along};
        struct component piece;
        ok = flood_fill_take(&fill, edge, &piece, error);
    }
    for (int y = 0; ok && y < around.height; y++)
        for (int x = 0; (x = grid_scan(&ink, x, y, true)) < around.width; x++)
            grid_set(floor, around.x + x, around.y + y, true);
    flood_fill_destroy(&fill);
    grid_destroy(&ink);
    return ok;
}

bool marks_open(const struct subject *subject, struct reading *reading, struct error *error)
{
    const struct blobs *marks = &subject->marks;
    const struct body *body = &reading->body;
    struct grid *floor = &reading->floor;
    for (const struct blob *blob = marks->items;
         marks->count < MAX_BLOBS && blob < marks->items + marks->count; blob++) {
        lift(subject, blob, floor, reading->negative);
        /* Soft colour bleeds over the walls that a mark only touches. */
        if (subject->is_crisp ? 4 * box_short_side(blob->box) > 5 * body->corridor + 4
                              : box_long_side(blob->box) > body->corridor)
            restore_walls(&marks->pixels, blob->box, body, floor);
        if (box_short_side(blob->box) > 3 && !erase_ring(blob->box, floor, error))
            return false;
    }
    return true;
}
