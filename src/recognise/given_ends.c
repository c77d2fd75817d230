#include "recognise/given_ends.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

/* A place that is within one such part of the maze's side is still meant by a rough point. */
enum { NEAR_PARTS = 4 };

/* For top, left, right and bottom: a door in that side. For a corner: a door near it. */
static const struct door *door_at_spot(const struct candidate *candidate, struct point spot)
{
    const struct doors *doors = &candidate->outline.doors;
    struct rectangle box = candidate->walls.box;
    struct point at = spot_within(spot, box);
    if (candidate->outline.is_open_sided || (spot.x == 1 && spot.y == 1))
        return NULL;
    for (const struct door *door = doors->items; door < doors->items + doors->count; door++) {
        if (spot.x == 1 && abs(door->at.y - at.y) <= candidate->walls.corridor)
            return door;
        if (spot.y == 1 && abs(door->at.x - at.x) <= candidate->walls.corridor)
            return door;
    }
    const struct door *nearest = doors_nearest(doors, at);
    if (nearest && NEAR_PARTS * point_distance(nearest->at, at) < box_long_side(box))
        return nearest;
    return NULL;
}

static struct point place_spot(const struct candidate *candidate, struct point spot)
{
    const struct door *door = door_at_spot(candidate, spot);
    const struct wall_mask *walls = &candidate->walls;
    if (door)
        return door->at;
    struct point inward = spot_within(spot, box_grown(walls->box, -walls->corridor / 2)), at;
    if (candidate_nearest_floor(candidate, inward, walls->corridor, &at) ||
        candidate_nearest_floor(candidate, inward, box_long_side(walls->box), &at))
        return at;
    return inward;
}

/* Returns the penalty. */
static double move_to_floor(const struct candidate *candidate, const struct picture_info *info,
                            struct point *at)
{
    const struct door *door = doors_nearest(&candidate->outline.doors, *at);
    const struct blob *mark = blobs_find(&info->marks, *at, 0);
    int corridor = candidate->walls.corridor, reach = corridor > 1 ? corridor : 0;
    bool is_outside = candidate_is_outside(candidate, *at);
    struct point floor;
    if (is_outside && door) {
        const struct grid *main = &candidate->outline.main;
        bool is_elsewhere =
            main->bits &&
            !set_nearest(main, *at, box_long_side(candidate->walls.box) / NEAR_PARTS, &floor);
        *at = door->at;
        return is_elsewhere ? FULL_SCORE : 0;
    }
    if (set_holds(&candidate->outline.main, *at))
        return 0;
    if (mark)
        *at = candidate_beyond_outline(candidate, &info->marks, mark, *at);
    bool is_floor = !is_outside && set_holds(&candidate->floor, *at);
    if (is_floor && !candidate_is_shut_in(candidate, *at))
        return 0;
    if (mark)
        reach = max_int(reach, box_long_side(mark->box) / 2);
    if (!candidate_nearest_floor(candidate, *at, reach, &floor))
        return POINT_ON_INK_PENALTY;
    *at = floor;
    return mark || is_floor ? 0 : POINT_ON_INK_PENALTY;
}

/* Points that were given apart do not mean one door, so this is only a piece of their maze. */
static bool have_met(const struct candidate *candidate, const struct picture_info *info)
{
    const struct ends *ends = candidate->choice.ends;
    if (info->places[START].count != 1 || info->places[GOAL].count != 1)
        return false;
    const struct place *start = info->places[START].items, *goal = info->places[GOAL].items;
    if (start->kind == PLACE_SPOT || goal->kind == PLACE_SPOT)
        return false;
    return point_equal(ends[START].items->at, ends[GOAL].items->at) &&
           point_distance(start->point, goal->point) > DOOR_REACH * candidate->walls.corridor;
}

bool given_ends_add(struct candidate *candidate, const struct picture_info *info,
                    struct error *error)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &info->places[role];
        for (size_t i = 0; i < places->count; i++) {
            const struct place *place = &places->items[i];
            struct end end = {place->point, place->kind == PLACE_POINT};
            if (place->kind == PLACE_SPOT)
                end.at = place_spot(candidate, place->point);
            else
                candidate->choice.penalty +=
                    move_to_floor(candidate, info, &end.at) / (double)places->count;
            if (!ends_add(&candidate->choice.ends[role], end, error))
                return false;
        }
    }
    if (have_met(candidate, info))
        candidate->choice.penalty += ONE_DOOR_PENALTY;
    return true;
}
