#include "recognise/shape_marks.h"

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/morphology.h"

enum {
    SMALLEST_MARK = 4,     /* Pixels. */
    MARKS_ACROSS = 8,      /* A mark is at least so much of a passage's width. */
    BLOT_RADII_ACROSS = 5, /* Where walls meet at an acute angle, they make smaller blots. */
    SHAPE_RATIO = 10,      /* A shape so many times smaller than the largest is dirt. */
    SPARSEST_SHAPE =
        10,           /* A ring or a thin letter fills more than one part in so many of its box. */
    LONGEST_MARK = 9, /* In corridors: a word. */
    MAX_BLOT_ROOMS = 5, /* Two marks that fill a room each, and their edges. */
    THIN_WALLS = 3,     /* A passage is so many times wider, if a blot is to stand out. */
    GAPS_ACROSS = 10,   /* The gaps within a word are up to twice this share of a passage. */
};

/* A word that touches a wall is a blot once its gaps are filled. */
static bool add_blots(struct grid *marks, const struct wall_mask *walls, struct error *error)
{
    struct grid blots = {0};
    int radius = max_int(walls->wall + 1, walls->corridor / BLOT_RADII_ACROSS);
    int gap = min_int(walls->corridor / GAPS_ACROSS, walls->wall);
    bool ok = set_complement(&blots, &walls->clear, error) && set_close(&blots, gap, error) &&
              set_open(&blots, radius, error);
    /* More is a shadow, or a part of the drawing. */
    if (ok && set_count(&blots, walls->box) <=
                  (int64_t)MAX_BLOT_ROOMS * walls->corridor * walls->corridor)
        set_add(marks, &blots);
    grid_destroy(&blots);
    return ok;
}

static bool has_a_marks_size(const struct blob *blob, const struct wall_mask *walls)
{
    int corridor = walls->corridor;
    if (2 * blob->size < 3 * (int64_t)walls->wall * min_int(walls->wall, corridor / 3))
        return false;
    if (box_short_side(blob->box) < max_int(SMALLEST_MARK, corridor / (2 * MARKS_ACROSS)))
        return false;
    if (SPARSEST_SHAPE * blob->size < box_area(blob->box))
        return false;
    int longer = box_long_side(blob->box);
    return MARKS_ACROSS * longer >= corridor && longer <= LONGEST_MARK * corridor;
}

bool shape_marks_find(struct blobs *marks, const struct wall_mask *walls, bool with_blots,
                      const struct image *image, struct error *error)
{
    if (!grid_copy(&marks->pixels, &walls->glyphs, error))
        return false;
    bool has_thin_walls = THIN_WALLS * walls->wall <= walls->corridor;
    if (with_blots && has_thin_walls && !add_blots(&marks->pixels, walls, error))
        return false;
    if (set_bounds(&marks->pixels, true).width == 0)
        return true;
    if (!blobs_list(marks, image, walls->corridor / GAPS_ACROSS + 1, error))
        return false;
    int kept = 0;
    int64_t largest = 0;
    for (int i = 0; i < marks->count; i++)
        if (rectangle_holds(walls->box, marks->items[i].pixel) && marks->items[i].size > largest)
            largest = marks->items[i].size;
    for (int i = 0; i < marks->count; i++)
        if (has_a_marks_size(&marks->items[i], walls) &&
            SHAPE_RATIO * marks->items[i].size >= largest)
            marks->items[kept++] = marks->items[i];
    marks->count = kept;
    return true;
}
