#include "recognise/end_candidates.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/arrows.h"
#include "recognise/box_outline.h"
#include "recognise/hue.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

enum {
    THIRD_RATIO = 4,   /* A third mark that is so many times smaller than the second is noise. */
    SPECKS_ACROSS = 6, /* So many specks of JPEG noise fit across a passage. */
    ARROW_RANK = 3,    /* More than green is above red. */
    ROUNDNESS_RAYS = 24,
};
static const double ROUNDNESS = 0.06; /* Of the radius. A hexagon is twice as far from round. */

void end_candidates_add(struct end_candidates *list, struct end_candidate candidate)
{
    if (list->count < MAX_BLOBS)
        list->items[list->count++] = candidate;
}

/* Green is the start and red the goal. */
static int start_rank(uint32_t colour)
{
    if (colour_chroma(colour) < WEAK_CHROMA)
        return 0;
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    if (green > max_int(red, blue))
        return 1;
    return red > max_int(green, blue) ? -1 : 0;
}

/* A mark outside the maze stands for the door that it is beside, if any. */
static bool place_mark(const struct candidate *candidate, const struct blobs *marks,
                       const struct blob *mark, struct end_candidate *end)
{
    struct point middle = box_middle(mark->box);
    int size = box_long_side(mark->box), corridor = candidate->walls.corridor;
    const struct door *door = NULL;
    if (!candidate->outline.is_open_sided)
        door = doors_nearest(&candidate->outline.doors, middle);
    double away = door ? point_distance(door->at, middle) : INFINITY;
    *end = (struct end_candidate){.origin = {"the mark", NOTE_VERBOSE, mark->box},
                                  .size = mark->size,
                                  .start_rank = start_rank(mark->colour)};
    if (candidate_is_outside(candidate, middle)) {
        if (!door || away > DOOR_REACH * corridor + size)
            return false;
        /* One that is set into the outer wall, away from the door, shows a wrong outline. */
        if (rectangle_holds(candidate->walls.box, middle) && away > corridor + size / 2.0)
            end->penalty = STRAY_MARK_PENALTY;
        end->at = door->at;
        end->door = door;
        return true;
    }
    if (away <= corridor + size / 2.0)
        end->door = door;
    if (!candidate_nearest_floor(candidate, middle, size / 2 + corridor / 3, &end->at))
        return false;
    if (!rectangle_holds(box_grown(mark->box, candidate->walls.wall / 2 + 1), end->at))
        end->penalty = STRAY_MARK_PENALTY;
    end->at = candidate_beyond_outline(candidate, marks, mark, end->at);
    return true;
}

/* An arrow at a door outranks any colour. It points into the maze, or out of it. */
static void rank_by_arrow(struct end_candidate *end, const struct candidate *candidate,
                          const struct blobs *marks)
{
    struct point middle = box_middle(candidate->walls.box), mark = box_middle(end->origin.mark);
    struct point inward = {middle.x - end->door->at.x, middle.y - end->door->at.y};
    bool is_before_door = candidate_is_outside(candidate, mark) &&
                          2 * point_distance(mark, end->door->at) > candidate->walls.corridor;
    if (is_before_door)
        inward = (struct point){end->door->at.x - mark.x, end->door->at.y - mark.y};
    end->start_rank += ARROW_RANK * arrow_sense(&marks->pixels, end->origin.mark, inward);
}

static bool is_noise(const struct candidate *candidate, const struct picture_info *info,
                     const struct blob *mark)
{
    if (info->is_crisp || colour_is_vivid(mark->colour))
        return false;
    return SPECKS_ACROSS * box_long_side(mark->box) < candidate->walls.corridor;
}

/* On a dark page there is no outside, but the page round the maze is no part of it either. */
static bool is_on_the_page(const struct candidate *candidate, struct rectangle passages,
                           const struct blob *mark)
{
    const struct outline *outline = &candidate->outline;
    if (outline->is_open_sided || outline->share < WHOLE_SHARE ||
        candidate_is_outside(candidate, mark->pixel))
        return false;
    return box_area(box_overlap(passages, mark->box)) == 0;
}

/* The parts of one drawing, or an arrow and its word. */
static bool are_one_place(const struct end_candidate *a, const struct end_candidate *b,
                          const struct wall_mask *walls)
{
    struct rectangle first = a->origin.mark, second = b->origin.mark;
    if (a->door && a->door == b->door)
        return true;
    if (point_distance(a->at, b->at) < walls->corridor)
        return true;
    if (walls->corridor <= 2)
        return false;
    if (box_area(box_overlap(box_grown(first, walls->corridor / 4), second)) > 0)
        return true;
    int gap =
        max_int(min_int(box_long_side(first), box_long_side(second)) / 2, 3 * walls->corridor / 4);
    if (box_area(box_overlap(box_grown(first, gap), second)) == 0)
        return false;
    /* Drawings that are larger than a room have no wall between them, but their own outlines. */
    return gap > walls->corridor || set_holds_line(&walls->clear, a->at, b->at);
}

static void add_or_merge(struct end_candidates *list, struct end_candidate end,
                         const struct wall_mask *walls)
{
    for (int i = list->count - 1; i >= 0; i--) {
        struct end_candidate other = list->items[i];
        if (!are_one_place(&end, &other, walls))
            continue;
        struct rectangle both = box_union(end.origin.mark, other.origin.mark);
        int64_t size = end.size + other.size;
        int rank = abs(other.start_rank) > abs(end.start_rank) ? other.start_rank : end.start_rank;
        if (other.size >= end.size)
            end = other;
        end.start_rank = rank;
        end.origin.mark = both;
        end.size = size;
        for (int j = i + 1; j < list->count; j++)
            list->items[j - 1] = list->items[j];
        i = --list->count; /* The larger box may now reach one that was passed. */
    }
    int place = list->count++;
    for (; place > 0 && list->items[place - 1].size < end.size; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = end;
}

void end_candidates_of_marks(struct end_candidates *list, const struct candidate *candidate,
                             const struct picture_info *info, const struct blobs *marks)
{
    int corridor = candidate->walls.corridor;
    list->count = 0;
    if (marks->count == 0)
        return;
    struct rectangle passages = box_grown(set_bounds(&candidate->outline.main, true), corridor / 4);
    for (const struct blob *mark = marks->items; mark < marks->items + marks->count; mark++) {
        struct end_candidate end;
        if (is_noise(candidate, info, mark) || is_on_the_page(candidate, passages, mark))
            continue;
        if (!place_mark(candidate, marks, mark, &end))
            continue;
        if (end.door)
            rank_by_arrow(&end, candidate, marks);
        if (info->marks_are_crowded)
            end.penalty += CROWDED_MARKS_PENALTY / 2;
        add_or_merge(list, end, &candidate->walls);
    }
    if (list->count > 2 && list->items[2].size * THIRD_RATIO < list->items[1].size)
        list->count = 2;
    while (list->count > 1 && list->items[list->count - 1].size * SPECK_RATIO < list->items[0].size)
        list->count--;
}

void end_candidates_of_doors(struct end_candidates *list, const struct candidate *candidate)
{
    const struct doors *doors = &candidate->outline.doors;
    list->count = 0;
    if (candidate->outline.is_open_sided)
        return;
    for (const struct door *door = doors->items; door < doors->items + doors->count; door++)
        if (!door->blind || doors->count <= 2)
            end_candidates_add(list, (struct end_candidate){
                                         door->at, {"the door", NOTE_VERBOSE, {0}}, .door = door});
}

void end_candidates_of_stubs(struct end_candidates *list, const struct candidate *candidate)
{
    static const double UNCUT_SHARE = 0.95; /* Part of a maze has stubs wherever it was cut. */
    int corridor = candidate->walls.corridor;
    list->count = 0;
    if (candidate->outline.share < UNCUT_SHARE)
        return;
    struct doors stubs = box_outline_find_stubs(&candidate->outline.main);
    for (int i = 0; stubs.count == 2 && i < 2; i++) {
        int width = stubs.items[i].width;
        if (width <= 2 * corridor && 2 * width >= corridor)
            end_candidates_add(list, (struct end_candidate){
                                         stubs.items[i].at,
                                         .origin = {"the gap in the outer wall", NOTE_WARNING, {0}},
                                         .penalty = WEAK_END_PENALTY});
    }
}

static struct point centroid_of_inside(const struct candidate *candidate)
{
    const struct grid *outside = &candidate->outline.outside;
    double x_sum = 0, y_sum = 0, count = 0;
    for (int y = 0; y < outside->height; y++) {
        for (int x = 0, end; (x = grid_scan(outside, x, y, false)) < outside->width; x = end) {
            end = grid_scan(outside, x, y, true);
            x_sum += (end - x) * (x + end) / 2.0;
            y_sum += (end - x) * (y + 0.5);
            count += end - x;
        }
    }
    return (struct point){(int)(x_sum / count), (int)(y_sum / count)};
}

/* Whether a square wider than any passage fits, somewhere near `*at`. If so, moves there. */
static bool find_room(const struct wall_mask *walls, struct point *at)
{
    int radius = max_int(1, walls->corridor * 4 / 5), stride = max_int(1, walls->corridor / 4);
    struct point middle = *at;
    struct rectangle near = box_around(middle, 2 * walls->corridor);
    double least = INFINITY;
    for (struct point here = {0, near.y}; here.y < box_bottom(near); here.y += stride) {
        for (here.x = near.x; here.x < box_right(near); here.x += stride) {
            struct rectangle room = box_around(here, radius);
            if (point_distance(middle, here) >= least || !box_holds(walls->box, room))
                continue;
            if (set_count(&walls->clear, room) < box_area(room))
                continue;
            *at = here;
            least = point_distance(middle, here);
        }
    }
    return isfinite(least);
}

/* `share` is of the way from the middle of the box to the ellipse that fills it. */
static bool is_outside_at(const struct candidate *candidate, double angle, double share)
{
    struct rectangle box = candidate->walls.box;
    struct point at = {box.x + (int)(box.width * (1 + share * cos(angle)) / 2),
                       box.y + (int)(box.height * (1 + share * sin(angle)) / 2)};
    return !rectangle_holds(box, at) || set_holds(&candidate->outline.outside, at);
}

static bool is_round(const struct candidate *candidate)
{
    for (int ray = 0; ray < ROUNDNESS_RAYS; ray++) {
        double angle = 2 * M_PI * ray / ROUNDNESS_RAYS;
        if (is_outside_at(candidate, angle, 1 - ROUNDNESS) ||
            !is_outside_at(candidate, angle, 1 + ROUNDNESS))
            return false;
    }
    return true;
}

void end_candidates_add_centre(struct end_candidates *list, const struct candidate *candidate)
{
    struct point at = box_middle(candidate->walls.box);
    /* The rings of a round maze lead to its centre, however small that is. */
    if (!is_round(candidate)) {
        at = centroid_of_inside(candidate);
        if (!find_room(&candidate->walls, &at))
            return;
    }
    if (candidate_nearest_floor(candidate, at, 2 * candidate->walls.corridor, &at))
        end_candidates_add(list, (struct end_candidate){
                                     at, .origin = {"the room at the centre", NOTE_VERBOSE, {0}},
                                     .penalty = LONE_END_PENALTY});
}
