#include "recognise/clear_marks.h"

#include "grid/boxes.h"

enum { SHADING = 28 }; /* Of luma. Further towards the ink's, a pixel is part wall. */

static void clear_mark(const struct picture_info *info, const struct blob *mark, struct grid *floor,
                       bool light_walls)
{
    struct plane luma = plane_view(&info->luma, light_walls);
    int own = plane_level(&luma, mark->pixel.x, mark->pixel.y);
    int darkest = own - min_int(SHADING, own / 2);
    for (int y = mark->box.y; y < box_bottom(mark->box); y++)
        for (int x = mark->box.x; x < box_right(mark->box); x++)
            if (grid_open(&info->marks.pixels, x, y) && plane_level(&luma, x, y) >= darkest)
                grid_set(floor, x, y, true);
}

/* So many blobs are a pattern, and no marks. */
static int count_marks(const struct picture_info *info)
{
    return info->marks.count < MAX_BLOBS ? info->marks.count : 0;
}

void marks_clear(const struct picture_info *info, struct grid *floor, bool light_walls)
{
    for (int i = 0; i < count_marks(info); i++)
        clear_mark(info, &info->marks.items[i], floor, light_walls);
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

static bool has_walls_across(const struct grid *pixels, const struct grid *clear, struct point at)
{
    struct point first = {grid_scan_back(pixels, at.x, at.y, true), at.y};
    struct point last = {grid_scan(pixels, at.x, at.y, false) - 1, at.y};
    return ends_in_wall(pixels, clear, first, WEST) && ends_in_wall(pixels, clear, last, EAST);
}

/* A wall goes under the mark where it comes out on both sides. The middle is floor in any case,
 * and so is a way out from it. */
static bool hides_a_wall(struct rectangle middle, struct point at, bool across, bool down)
{
    if (rectangle_holds(middle, at))
        return false;
    if (at.x >= middle.x && at.x < box_right(middle))
        return down;
    if (at.y >= middle.y && at.y < box_bottom(middle))
        return across;
    return across || down;
}

static void restore_walls(const struct grid *pixels, struct rectangle box,
                          const struct wall_mask *walls, struct grid *floor)
{
    const struct grid *clear = &walls->clear;
    struct rectangle middle = box_around(box_middle(box), walls->corridor / 3);
    bool down = false; /* It is the same all down a run of the mark. */
    for (struct point at = {box.x, box.y}; at.x < box_right(box); at.x++) {
        for (at.y = box.y; at.y < box_bottom(box); at.y++) {
            if (!grid_open(pixels, at.x, at.y))
                continue;
            if (at.y == box.y || !grid_open(pixels, at.x, at.y - 1))
                down = ends_in_wall(pixels, clear, at, NORTH) &&
                       ends_in_wall(pixels, clear, at, SOUTH);
            if (hides_a_wall(middle, at, has_walls_across(pixels, clear, at), down))
                grid_set(floor, at.x, at.y, false);
        }
    }
}

static bool may_cover_walls(const struct picture_info *info, struct rectangle box, int corridor)
{
    if (info->is_crisp)
        return 4 * box_short_side(box) > 5 * corridor + 4;
    /* Soft colour bleeds over the walls that a mark only touches. */
    return box_long_side(box) > corridor;
}

void marks_clear_between_walls(const struct picture_info *info, const struct wall_mask *walls,
                               struct grid *floor, bool light_walls)
{
    for (int i = 0; i < count_marks(info); i++) {
        const struct blob *mark = &info->marks.items[i];
        clear_mark(info, mark, floor, light_walls);
        if (may_cover_walls(info, mark->box, walls->corridor))
            restore_walls(&info->marks.pixels, mark->box, walls, floor);
    }
}
