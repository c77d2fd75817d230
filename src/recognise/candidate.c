#include "recognise/candidate.h"

#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/box_outline.h"
#include "recognise/clear_marks.h"
#include "recognise/morphology.h"
#include "recognise/run_length.h"
#include "recognise/tuning.h"

enum {
    SMALL_MAZE = 8,        /* In corridors across. */
    THINNEST_OUTLINED = 3, /* Pixels. A thinner wall cannot be told from the outline of a mark. */
};

/* A small maze has too few passages for the usual run to be one across. Its doors show better. */
static void correct_corridor(struct wall_mask *walls, const struct doors *doors)
{
    if (doors->count != 2 || SMALL_MAZE * walls->corridor <= box_short_side(walls->box))
        return;
    int width = doors->items[0].width;
    bool doors_agree = abs(width - doors->items[1].width) <= width / 8;
    if (doors_agree && 3 * width < 2 * walls->corridor)
        walls->corridor = width;
}

/* Marks may lie anywhere in a grid of tiles, and anywhere among scattered walls. */
static bool is_a_field(const struct wall_mask *walls, const struct picture_info *info)
{
    if (info->copy.has_lines)
        return info->marks.count >= 2;
    if (info->marks.count != 2 ||
        (double)box_area(walls->box) >= FIELD_SHARE * (double)box_area(info->core))
        return false;
    struct rectangle near = box_grown(walls->box, DOOR_REACH * walls->corridor);
    return !rectangle_holds(near, info->marks.items[0].pixel) ||
           !rectangle_holds(near, info->marks.items[1].pixel);
}

/* All the ink is wall then, and there is no outside. */
static bool take_as_field(struct candidate *candidate, const struct picture_info *info,
                          struct error *error)
{
    struct wall_mask *walls = &candidate->walls;
    grid_destroy(&walls->clear);
    if (!grid_copy(&walls->clear, &candidate->floor, error))
        return false;
    marks_clear(info, &walls->clear, candidate->method.light_walls);
    grid_fill(&walls->glyphs, grid_area(&walls->glyphs), false);
    walls->box = info->core;
    walls->frame = FRAME_NONE;
    walls->fills_picture = true;
    walls->wall = max_int(usual_run(&walls->clear, walls->box, false), 1);
    walls->corridor = info->copy.is_tiles ? 1 : usual_run(&walls->clear, walls->box, true);
    return true;
}

bool candidate_find_walls(struct candidate *candidate, const struct picture_info *info,
                          struct error *error)
{
    const struct method *method = &candidate->method;
    struct wall_mask *walls = &candidate->walls;
    struct grid passable = {0};
    if (!grid_copy(&passable, &candidate->floor, error))
        return false;
    marks_clear(info, &passable, method->light_walls);
    bool ok = wall_mask_find(walls, &passable, info->core, method->drops_frame, error);
    grid_destroy(&passable);
    if (ok && is_a_field(walls, info))
        ok = take_as_field(candidate, info, error);
    if (!ok || walls->corridor == 0)
        return ok;
    candidate->colour = wall_colour(walls, &info->copy.image);
    marks_clear_between_walls(info, walls, &candidate->floor, method->light_walls);
    /* A glyph stands free, so it parts no regions. But it would split a door, and have eyes. */
    if (!grid_copy(&passable, &candidate->floor, error))
        return false;
    set_add(&passable, &walls->glyphs);
    ok = outline_find(&candidate->outline, &passable, walls, info->is_crisp, error);
    grid_destroy(&passable);
    correct_corridor(walls, &candidate->outline.doors);
    return ok;
}

bool candidate_find_plain_walls(struct candidate *candidate, struct error *error)
{
    struct outline *outline = &candidate->outline;
    struct wall_mask *walls = &candidate->walls;
    if (!box_outline_read(&candidate->floor, &walls->box, &outline->doors) ||
        outline->doors.count != 2)
        return true;
    walls->corridor = usual_run(&candidate->floor, walls->box, true);
    correct_corridor(walls, &outline->doors);
    outline->share = outline->door_share = outline->enclosure = 1;
    if (box_holds(walls->box, grid_area(&candidate->floor)))
        return true;
    if (!grid_create_like(&outline->outside, &candidate->floor, error))
        return false;
    grid_fill(&outline->outside, walls->box, true);
    set_invert(&outline->outside);
    return true;
}

double candidate_rooms(const struct candidate *candidate)
{
    double corridor = candidate->walls.corridor;
    return (double)candidate->outline.inner_floor / (corridor * corridor);
}

bool candidate_is_enclosed_maze(const struct candidate *candidate)
{
    const struct outline *outline = &candidate->outline;
    if (candidate->walls_score < SURE_SCORE || outline->is_open_sided ||
        candidate->walls.fills_picture)
        return false;
    return outline->doors.count <= 2 && outline->enclosure >= MIN_RAGGED_ENCLOSURE &&
           candidate_rooms(candidate) >= ENCLOSED_ROOMS;
}

bool candidate_is_outside(const struct candidate *candidate, struct point at)
{
    return !candidate->outline.is_open_sided && set_holds(&candidate->outline.outside, at);
}

bool candidate_inner_floor(const struct candidate *candidate, struct grid *inner,
                           struct error *error)
{
    if (!grid_copy(inner, &candidate->floor, error))
        return false;
    if (!candidate->outline.is_open_sided && candidate->outline.outside.bits)
        set_remove(inner, &candidate->outline.outside);
    return true;
}

bool candidate_is_shut_in(const struct candidate *candidate, struct point at)
{
    if (set_holds(&candidate->outline.main, at))
        return false;
    for (int direction = 0; direction < 8; direction++) {
        int run = 0;
        for (struct point next = at; set_holds(&candidate->floor, next); run++)
            next = point_moved(next, direction, 1);
        if (2 * run > candidate->walls.corridor)
            return false;
    }
    return true;
}

bool candidate_nearest_floor(const struct candidate *candidate, struct point at, int reach,
                             struct point *nearest)
{
    const struct grid *main = &candidate->outline.main;
    struct point in_main;
    bool is_useful = set_nearest(&candidate->floor, at, reach, nearest) &&
                     !candidate_is_outside(candidate, *nearest) &&
                     !candidate_is_shut_in(candidate, *nearest);
    if (is_useful)
        reach = (int)point_distance(at, *nearest);
    if (!main->bits || !set_nearest(main, at, reach, &in_main))
        return is_useful;
    *nearest = in_main;
    return true;
}

/* An outline is told from a wall by being much thinner. */
struct point candidate_beyond_outline(const struct candidate *candidate, const struct blobs *marks,
                                      const struct blob *mark, struct point at)
{
    struct point beyond, edge;
    int wall = candidate->walls.wall;
    if (candidate->outline.is_open_sided)
        return at;
    if (wall < THINNEST_OUTLINED || candidate->outline.share < WHOLE_SHARE)
        return at;
    if (!set_nearest(&candidate->outline.main, at, box_long_side(mark->box), &beyond))
        return at;
    return set_nearest(&marks->pixels, beyond, wall / 2, &edge) ? beyond : at;
}

void candidate_forget_ends(struct candidate *candidate)
{
    free(candidate->choice.ends[START].items);
    free(candidate->choice.ends[GOAL].items);
    candidate->choice = (struct end_choice){0};
}

void candidate_destroy(struct candidate *candidate)
{
    grid_destroy(&candidate->floor);
    wall_mask_destroy(&candidate->walls);
    outline_destroy(&candidate->outline);
    candidate_forget_ends(candidate);
    *candidate = (struct candidate){0};
}
