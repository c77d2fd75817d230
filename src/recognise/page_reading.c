#include "recognise/page_reading.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "recognise/page_layout.h"
#include "recognise/tuning.h"

void page_readings_truncate(struct page_readings *readings, size_t count)
{
    while (readings->count > count)
        area_reading_destroy(&readings->items[--readings->count]);
}

void page_readings_destroy(struct page_readings *readings)
{
    page_readings_truncate(readings, 0);
    free(readings->items);
    *readings = (struct page_readings){0};
}

static bool add_reading(struct page_readings *readings, const struct page *page,
                        struct rectangle area, struct error *error)
{
    return reserve(&readings->items, &readings->capacity, readings->count + 1,
                   sizeof *readings->items, error) &&
           area_read(&readings->items[readings->count++], page, area, error);
}

static struct rectangle box_of(const struct area_reading *reading)
{
    if (reading->best.verdict == VERDICT_NO_MAZE)
        return (struct rectangle){0, 0, 1, 1};
    return resampled_area(&reading->info.copy, reading->best.walls.box);
}

static double area_of(const struct area_reading *reading)
{
    return (double)box_area(box_of(reading));
}

static double distance_to_box(struct point at, struct rectangle box)
{
    return point_distance(at, box_nearest(box, at));
}

static struct rectangle nearest_area(const struct page_layout *layout, struct point at)
{
    struct rectangle nearest = layout->areas[0];
    for (int i = 1; i < layout->count; i++)
        if (distance_to_box(at, layout->areas[i]) < distance_to_box(at, nearest))
            nearest = layout->areas[i];
    return nearest;
}

/* Keeps the one area that all the options' points are at, or none. With no points, keeps all. */
static void keep_area_pointed_at(struct page_layout *layout, const struct places places[2])
{
    for (enum end_role role = START; role <= GOAL; role++) {
        for (size_t i = 0; i < places[role].count && layout->count > 0; i++) {
            const struct place *place = &places[role].items[i];
            if (place->kind == PLACE_SPOT)
                continue;
            struct rectangle area = layout->areas[0] = nearest_area(layout, place->point);
            layout->count =
                MARGINS_ACROSS * distance_to_box(place->point, area) <= 2 * box_long_side(area);
        }
    }
}

static double rank_of(const struct area_reading *reading)
{
    return reading->best.score - (reading->is_cut_out ? CUT_OUT_PENALTY : 0);
}

/* Of near equals, the first. */
static size_t best_of(const struct page_readings *readings)
{
    size_t best = 0;
    for (size_t i = 1; i < readings->count; i++)
        if (rank_of(&readings->items[i]) > rank_of(&readings->items[best]) + SCORE_MARGIN)
            best = i;
    return best;
}

static bool is_surely_a_maze(const struct candidate *candidate)
{
    if (candidate->verdict == VERDICT_NO_MAZE || candidate->outline.is_open_sided)
        return false;
    if (candidate->walls_score < SURE_SCORE || candidate_rooms(candidate) < CONVINCING_ROOMS)
        return false;
    return candidate->score >=
           (candidate->verdict == VERDICT_NO_ENDS ? SURE_WALLS_SCORE : ANOTHER_MAZE_SCORE);
}

/* The mazes of one page are of like size. A small one needs more proof. */
static bool is_another_maze(const struct area_reading *reading, struct rectangle best)
{
    bool is_the_same =
        LIKE_SIZE_RATIO * (double)box_area(box_overlap(box_of(reading), best)) > area_of(reading);
    if (is_the_same || !is_surely_a_maze(&reading->best))
        return false;
    if (LIKE_SIZE_RATIO * area_of(reading) >= (double)box_area(best))
        return true;
    return reading->best.score >= FULL_SCORE - SCORE_MARGIN &&
           candidate_rooms(&reading->best) >= 2 * CONVINCING_ROOMS;
}

static void keep_mazes(struct page_readings *readings, bool only_one)
{
    size_t best = best_of(readings), kept = 0;
    if (readings->count == 0)
        return;
    struct rectangle best_box = box_of(&readings->items[best]);
    bool allows_others = !only_one && is_surely_a_maze(&readings->items[best].best);
    for (size_t i = 0; i < readings->count; i++) {
        if (i == best || (allows_others && is_another_maze(&readings->items[i], best_box)))
            readings->items[kept++] = readings->items[i];
        else
            area_reading_destroy(&readings->items[i]);
    }
    readings->count = kept;
}

/* A sound maze, even one with no ends, is not to be bettered by looking at more of the page. */
static bool is_complete(const struct area_reading *reading, const struct page *page)
{
    const struct candidate *best = &reading->best;
    if (reading->is_cut_out)
        return false;
    if (best->score >= SURE_SCORE)
        return true;
    if (area_of(reading) < USUAL_AREA_SHARE * (double)box_area(page->area))
        return false;

    if (reading->info.copy.has_lines && reading->info.marks.count > 0)
        return true;
    if (best->verdict == VERDICT_NO_ROUTE && best->outline.enclosure >= MIN_RAGGED_ENCLOSURE)
        return true;
    if (best->verdict == VERDICT_SOLVED && !best->outline.is_open_sided &&
        best->choice.penalty == 0)
        return true;
    return is_surely_a_maze(best) && best->outline.share >= WHOLE_SHARE;
}

static bool is_same_area(struct rectangle a, struct rectangle b)
{
    int play = box_long_side(b) / SAME_AREA_PARTS;
    return box_holds(box_grown(a, play), b) && box_holds(box_grown(b, play), a);
}

static bool holds_points(struct rectangle area, const struct places places[2])
{
    for (enum end_role role = START; role <= GOAL; role++)
        for (size_t i = 0; i < places[role].count; i++)
            if (places[role].items[i].kind != PLACE_SPOT &&
                !rectangle_holds(area, places[role].items[i].point))
                return false;
    return true;
}

static struct point end_in_picture(const struct area_reading *reading, enum end_role role)
{
    return resampled_to_picture(&reading->info.copy, reading->best.choice.ends[role].items->at);
}

/* Whether the wider reading joins the very ends that the walls of a closed maze keep apart. */
static bool goes_round(const struct area_reading *wider, const struct area_reading *reading)
{
    const struct candidate *closed = &reading->best;
    bool has_sure_walls = closed->walls_score >= SURE_SCORE && !closed->outline.is_open_sided;
    if (wider->best.verdict != VERDICT_SOLVED || closed->verdict != VERDICT_NO_ROUTE ||
        !has_sure_walls)
        return false;
    int play = box_long_side(box_of(reading)) / SAME_AREA_PARTS;
    for (enum end_role role = START; role <= GOAL; role++)
        if (point_distance(end_in_picture(wider, role), end_in_picture(reading, role)) > play)
            return false;
    return true;
}

/* The edge of a sheet may pass for an outer wall, and give a route round a maze that has none. */
static bool may_replace(const struct area_reading *wider, const struct area_reading *reading)
{
    if (goes_round(wider, reading))
        return false;
    bool is_enclosed = reading->selection.is_enclosed_maze && !reading->is_cut_out;
    return !is_enclosed || wider->best.score >= ANOTHER_MAZE_SCORE;
}

/* A maze with no outer wall, or one of loose strokes, is in pieces. */
static bool try_wider_areas(struct page_readings *readings, const struct page *page,
                            const struct page_layout *layout, struct error *error)
{
    const struct rectangle areas[] = {layout->cluster, page->area};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        if (readings->count > 0 && is_complete(readings->items, page))
            return true;
        bool was_read = layout->count > 0 && is_same_area(layout->areas[0], areas[i]);
        bool is_of_use = areas[i].width > 0 && !is_same_area(areas[i], page->area) &&
                         holds_points(areas[i], page->named.places);
        if (was_read || (i == 0 && !is_of_use))
            continue;
        if (!add_reading(readings, page, areas[i], error))
            return false;
        if (readings->count > 1 && !may_replace(&readings->items[1], readings->items))
            page_readings_truncate(readings, 1);
        keep_mazes(readings, true);
    }
    return true;
}

/* Gives the box round the readings, if each overlaps those before it and none has a route. */
static bool may_be_pieces(const struct page_readings *readings, struct rectangle *whole)
{
    *whole = box_of(readings->items);
    for (size_t i = 0; i < readings->count; i++) {
        struct rectangle box = box_of(&readings->items[i]);
        if (readings->items[i].best.verdict == VERDICT_SOLVED ||
            box_area(box_overlap(box, *whole)) == 0)
            return false;
        *whole = box_union(*whole, box);
    }
    return true;
}

/* A thick wall that blocks a maze parts its edges too, so that it is found as several areas. */
static bool try_as_one_maze(struct page_readings *readings, const struct page *page,
                            struct error *error)
{
    struct rectangle whole;
    if (!may_be_pieces(readings, &whole))
        return true;
    if (!add_reading(readings, page, whole, error))
        return false;
    struct area_reading joined = readings->items[--readings->count];
    if (joined.best.verdict < VERDICT_NO_ROUTE) {
        area_reading_destroy(&joined);
        return true;
    }
    page_readings_truncate(readings, 0);
    readings->items[readings->count++] = joined;
    return true;
}

static bool is_part_of_a_maze(const struct page_readings *readings, struct rectangle area)
{
    for (size_t i = 0; i < readings->count; i++) {
        const struct area_reading *reading = &readings->items[i];
        if (rank_of(reading) >= AGREED_SCORE &&
            4 * box_area(box_overlap(box_of(reading), area)) > 3 * box_area(area))
            return true;
    }
    return false;
}

/* Of several mazes, none gets the whole page as its wider area. So each may take in its own rim. */
static bool read_area(struct page_readings *readings, const struct page *page,
                      const struct page_layout *layout, int index, struct error *error)
{
    if (is_part_of_a_maze(readings, layout->areas[index]))
        return true;
    if (!add_reading(readings, page, layout->areas[index], error))
        return false;
    const struct area_reading *first = &readings->items[readings->count - 1];
    bool is_sure = first->best.score >= SURE_SCORE && !first->is_cut_out;
    if (layout->count == 1 || is_sure ||
        is_same_area(layout->areas[index], layout->with_rims[index]))
        return true;
    if (!add_reading(readings, page, layout->with_rims[index], error))
        return false;
    struct area_reading *pair = &readings->items[readings->count - 2];
    if (rank_of(&pair[1]) > rank_of(pair) + SCORE_MARGIN && pair[1].best.score >= AGREED_SCORE) {
        struct area_reading worse = pair[0];
        pair[0] = pair[1];
        pair[1] = worse;
    }
    page_readings_truncate(readings, readings->count - 1);
    return true;
}

bool page_read(struct page_readings *readings, const struct page *page, struct error *error)
{
    struct page_layout layout;
    if (!page_layout_find(&layout, page->picture, page->area, page->hints->threads, error))
        return false;
    keep_area_pointed_at(&layout, page->named.places);
    int64_t largest = 0;
    for (int i = 0; i < layout.count; i++)
        largest = box_area(layout.areas[i]) > largest ? box_area(layout.areas[i]) : largest;
    for (int i = 0; i < layout.count; i++) {
        bool is_tiny = LESSER_AREA_RATIO * 2 * box_area(layout.areas[i]) < largest;
        if (!is_tiny && !read_area(readings, page, &layout, i, error))
            return false;
    }
    keep_mazes(readings, false);
    if (readings->count > 1)
        return try_as_one_maze(readings, page, error);
    return try_wider_areas(readings, page, &layout, error);
}

/* Cuts an area round `own` back to the line midway between that and `other`. */
static struct rectangle own_side(struct rectangle area, struct rectangle own,
                                 struct rectangle other)
{
    int left = area.x, top = area.y, right = box_right(area), bottom = box_bottom(area);
    int gap_across = max_int(other.x - box_right(own), own.x - box_right(other));
    int gap_down = max_int(other.y - box_bottom(own), own.y - box_bottom(other));
    if (max_int(gap_across, gap_down) < 0)
        return area;
    if (gap_across >= gap_down && other.x > own.x)
        right = min_int(right, box_right(own) + gap_across / 2);
    else if (gap_across >= gap_down)
        left = max_int(left, own.x - gap_across / 2);
    else if (other.y > own.y)
        bottom = min_int(bottom, box_bottom(own) + gap_down / 2);
    else
        top = max_int(top, own.y - gap_down / 2);
    return box_between(left, top, right, bottom);
}

struct rectangle page_readings_area(const struct page_readings *readings, size_t index,
                                    struct rectangle area)
{
    for (size_t i = 0; i < readings->count; i++)
        if (i != index)
            area = own_side(area, box_of(&readings->items[index]), box_of(&readings->items[i]));
    return area;
}
