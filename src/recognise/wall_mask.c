#include "recognise/wall_mask.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/morphology.h"
#include "recognise/run_length.h"

enum {
    /* A component with this much less outline than the longest may be a caption. */
    MINOR_RATIO = 6,
    SCENERY_RATIO = 3,  /* And one with this much less has none of the maze's walls in it. */
    SPECKS_ACROSS = 48, /* So many specks fit across the longest component. */
    SLIVER_RATIO = 30,  /* A region so many times smaller than the largest is no passage. */
    SMALLEST_ROUND = 4, /* Pixels. Soft edges round off any smaller post. */
    LARGEST_GLYPH = 5,  /* In corridors: a piece of clip art. */
    GLYPH_STROKES = 3,  /* A row crosses a drawing so often in a corridor's width; a maze once. */
};

/* Of the walls' thickness. Round caps and soft edges add to the size of a lone slanting stroke. */
static const double THICKEST_SLANT = 1.2;

/* The connected components of the ink. */
struct ink {
    struct component *items, *end;
    size_t count, capacity;
    struct rectangle area;
    struct rectangle uncut; /* The area, less its outermost pixels where it is not the picture's. */
    const struct component *widest, *longest, *dropped;
};

static bool list_components(struct ink *ink, const struct grid *pixels, bool diagonal,
                            struct error *error)
{
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest, .diagonal = diagonal};
    bool ok = grid_copy(&rest, pixels, error);
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);)
        ok = reserve(&ink->items, &ink->capacity, ink->count + 1, sizeof *ink->items, error) &&
             flood_fill_take(&fill, seed, &ink->items[ink->count++], error);
    ink->end = END_OF(ink->items, ink->count);
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}

/* Runs measure the upright part of an outline, and the width stands in for the rest. */
static int64_t outline_of(const struct component *part)
{
    return part->runs + part->box.width;
}

static void find_extremes(struct ink *ink, bool drop_frame)
{
    ink->widest = ink->items;
    for (const struct component *part = ink->items; part < ink->end; part++)
        if (box_area(part->box) > box_area(ink->widest->box))
            ink->widest = part;
    ink->dropped = drop_frame ? ink->widest : NULL;
    ink->longest = ink->items + (ink->dropped == ink->items);
    for (const struct component *part = ink->items; part < ink->end; part++)
        if (part != ink->dropped && outline_of(part) > outline_of(ink->longest))
            ink->longest = part;
}

static bool touches_edge(const struct ink *ink, const struct component *part)
{
    return !box_holds(box_grown(ink->area, -1), part->box);
}

/* What runs off the edge of a picture whose maze does not is the table, or the next page. */
static bool is_scenery(const struct ink *ink, const struct component *part)
{
    return touches_edge(ink, part) && !touches_edge(ink, ink->longest);
}

/* The core was cut with room round the walls, so what reaches a cut is the desk or the page. It is
 * kept only if it has grown together with the walls. */
static bool is_cut_off(const struct ink *ink, const struct component *part)
{
    return !box_holds(ink->uncut, part->box) &&
           SCENERY_RATIO * outline_of(part) < outline_of(ink->longest);
}

static bool is_dropped(const struct ink *ink, const struct component *part)
{
    return part == ink->dropped || is_cut_off(ink, part);
}

static bool is_major(const struct ink *ink, const struct component *part)
{
    int ratio = is_scenery(ink, part) ? 2 : MINOR_RATIO;
    if (is_dropped(ink, part) || outline_of(part) * ratio < outline_of(ink->longest))
        return false;
    return 2 * box_long_side(part->box) >= box_long_side(ink->longest->box);
}

/* Among walls of a pixel or two, a speck may be a wall. */
static bool is_speck(const struct ink *ink, const struct component *part)
{
    bool has_thick_walls = ink->longest->size > 3 * outline_of(ink->longest);
    return has_thick_walls &&
           box_long_side(part->box) * SPECKS_ACROSS < box_long_side(ink->longest->box);
}

/* A post, an upright or level bar, or one slanting stroke, of the walls' thickness. */
static bool is_piece_of_wall(const struct wall_mask *mask, const struct component *part)
{
    int shorter = box_short_side(part->box), longer = box_long_side(part->box);
    if (shorter <= mask->wall + 2) {
        bool is_filled = shorter <= SMALLEST_ROUND || 6 * part->size >= 5 * box_area(part->box);
        bool is_long =
            2 * longer > mask->corridor && longer >= 2 * shorter && 2 * shorter >= mask->wall;
        return is_long || (is_filled && 5 * (shorter + 1) >= 4 * mask->wall);
    }
    double length = hypot(shorter, longer), thickness = (double)part->size / length;
    if (4 * length < 3 * mask->corridor || 4 * part->runs > 5 * (int64_t)part->box.height)
        return false;
    return 3 * thickness < length && 2 * thickness > mask->wall &&
           thickness < THICKEST_SLANT * mask->wall + 0.5;
}

/* Too small to part two passages, or drawn finer or thicker than the walls. */
static bool is_glyph(const struct wall_mask *mask, const struct component *part)
{
    int shorter = box_short_side(part->box), longer = box_long_side(part->box);
    if (is_piece_of_wall(mask, part) || longer > LARGEST_GLYPH * mask->corridor)
        return false;
    if (longer < mask->corridor)
        return true;
    if (shorter <= 2 * mask->wall + 2)
        return false;
    /* A wall that turns spans a passage both ways. */
    if (shorter <= mask->corridor + 1)
        return true;
    bool is_fine = part->runs * mask->corridor > GLYPH_STROKES * box_area(part->box);
    bool is_solid = 2 * part->size > box_area(part->box) && 3 * mask->wall < mask->corridor;
    return is_fine || is_solid;
}

/* A maze in many components may have no large one at some side. Long ones that lie mostly within
 * the box are walls too, and so is one that closes round it. */
static void widen_box(struct wall_mask *mask, const struct ink *ink)
{
    for (int round = 0; round < 2; round++) {
        for (const struct component *part = ink->items; part < ink->end; part++) {
            bool is_long = box_long_side(part->box) >= 3 * mask->corridor;
            bool is_mostly_within =
                2 * box_area(box_overlap(part->box, mask->box)) >= box_area(part->box);
            if (is_dropped(ink, part) || !is_long || !is_mostly_within)
                continue;
            bool is_close =
                box_holds(box_grown(mask->box, 2 * (mask->corridor + mask->wall)), part->box);
            if (is_close || !is_scenery(ink, part))
                mask->box = box_union(mask->box, part->box);
        }
    }
}

/* Moves a component to `kept`, or drops it if that is NULL. */
static bool take_out(struct flood_fill *fill, const struct component *part, struct grid *kept,
                     struct error *error)
{
    struct component taken;
    fill->visit = kept ? add_run_to_set : NULL;
    fill->context = kept;
    return flood_fill_take(fill, part->seed, &taken, error);
}

/* The slivers between double strokes and the eyes of letters would shorten the runs. */
static bool measure_corridor(struct wall_mask *mask, const struct grid *walls, struct error *error)
{
    struct grid floor = {0};
    struct ink regions = {0};
    struct flood_fill fill = {.set = &floor};
    int64_t largest = 0;
    bool ok = set_cut(&floor, walls, mask->box, error);
    if (ok)
        set_invert(&floor);
    ok = ok && list_components(&regions, &floor, false, error);
    for (const struct component *region = regions.items; ok && region < regions.end; region++)
        largest = region->size > largest ? region->size : largest;
    for (const struct component *region = regions.items; ok && region < regions.end; region++)
        if (region->size * SLIVER_RATIO < largest)
            ok = take_out(&fill, region, NULL, error);
    if (ok)
        mask->corridor = usual_run(&floor, grid_area(&floor), true);
    flood_fill_destroy(&fill);
    grid_destroy(&floor);
    free(regions.items);
    return ok;
}

/* Specks would shorten the runs, so they are left out of a copy. */
static bool measure(struct wall_mask *mask, const struct ink *ink, const struct grid *walls,
                    struct error *error)
{
    struct grid copy = {0};
    struct flood_fill fill = {.set = &copy, .diagonal = true};
    bool ok = grid_copy(&copy, walls, error);
    for (const struct component *part = ink->items; ok && part < ink->end; part++) {
        if (is_major(ink, part))
            mask->box = box_union(mask->box, part->box);
        else if (is_dropped(ink, part) || is_speck(ink, part))
            ok = take_out(&fill, part, NULL, error);
    }
    if (ok) {
        mask->wall = usual_run(&copy, mask->box, true);
        mask->corridor = usual_run(&copy, mask->box, false);
    }
    if (ok && mask->corridor > 1)
        ok = measure_corridor(mask, &copy, error);
    flood_fill_destroy(&fill);
    grid_destroy(&copy);
    return ok;
}

static bool keep_only_walls(struct wall_mask *mask, const struct ink *ink, struct grid *walls,
                            struct error *error)
{
    struct flood_fill fill = {.set = walls, .diagonal = true};
    struct rectangle maze = box_grown(mask->box, 1 + mask->wall / 2);
    bool ok = true;
    for (const struct component *part = ink->items; ok && part < ink->end; part++) {
        if (is_major(ink, part))
            continue;
        if (is_glyph(mask, part))
            ok = take_out(&fill, part, &mask->glyphs, error);
        else if (is_dropped(ink, part) || is_speck(ink, part) || !box_holds(maze, part->box))
            ok = take_out(&fill, part, NULL, error);
    }
    flood_fill_destroy(&fill);
    return ok;
}

/* An arrow or a word may stand beyond the core, beside its door. */
static bool add_glyphs_beyond(struct wall_mask *mask, const struct grid *floor,
                              struct rectangle core, struct error *error)
{
    struct grid pixels = {0};
    struct ink beyond = {.area = grid_area(floor)};
    struct flood_fill fill = {.set = &pixels, .diagonal = true};
    if (box_holds(core, beyond.area))
        return true;
    bool ok = set_complement(&pixels, floor, error);
    if (ok)
        grid_fill(&pixels, core, false);
    ok = ok && list_components(&beyond, &pixels, true, error);
    for (const struct component *part = beyond.items; ok && part < beyond.end; part++)
        if (box_long_side(part->box) <= LARGEST_GLYPH * mask->corridor &&
            !touches_edge(&beyond, part))
            ok = take_out(&fill, part, &mask->glyphs, error);
    flood_fill_destroy(&fill);
    grid_destroy(&pixels);
    free(beyond.items);
    return ok;
}

static enum frame judge_frame(const struct wall_mask *mask, const struct ink *ink)
{
    const struct component *widest = ink->widest;
    struct rectangle within = {0};
    for (const struct component *part = ink->items; part < ink->end; part++) {
        bool is_large = MINOR_RATIO * outline_of(part) >= outline_of(widest);
        if (part != widest && is_large && box_holds(widest->box, part->box))
            within = box_union(within, part->box);
    }
    if (within.width == 0 || !box_holds(mask->box, widest->box))
        return FRAME_NONE;
    /* A row crosses a ring twice. */
    bool is_ring = 2 * widest->runs <= 5 * (int64_t)widest->box.height;
    int corridor = usual_run(&mask->clear, within, true);
    int one_passage = corridor + corridor / 4 + mask->wall + 1;
    bool stands_away = !box_holds(box_grown(within, one_passage), widest->box);
    return (enum frame)(is_ring + stands_away);
}

static struct rectangle uncut_part(struct rectangle core, const struct grid *picture)
{
    return box_between(core.x + (core.x > 0), core.y + (core.y > 0),
                       box_right(core) - (box_right(core) < picture->width),
                       box_bottom(core) - (box_bottom(core) < picture->height));
}

bool wall_mask_find(struct wall_mask *mask, const struct grid *floor, struct rectangle core,
                    bool drop_frame, struct error *error)
{
    struct ink ink = {.area = core, .uncut = uncut_part(core, floor)};
    struct grid *walls = &mask->clear; /* Until the end. */
    *mask = (struct wall_mask){0};
    if (!set_complement(walls, floor, error) || !grid_create_like(&mask->glyphs, floor, error))
        return false;
    set_keep_within(walls, core);
    bool ok = list_components(&ink, walls, true, error), has_walls = ok && ink.count > drop_frame;
    if (has_walls) {
        find_extremes(&ink, drop_frame);
        ok = measure(mask, &ink, walls, error);
        widen_box(mask, &ink);
        ok = ok && keep_only_walls(mask, &ink, walls, error) &&
             add_glyphs_beyond(mask, floor, core, error);
    }
    set_invert(walls);
    if (has_walls)
        mask->frame = judge_frame(mask, &ink);
    free(ink.items);
    return ok;
}

void wall_mask_destroy(struct wall_mask *mask)
{
    grid_destroy(&mask->clear);
    grid_destroy(&mask->glyphs);
}
