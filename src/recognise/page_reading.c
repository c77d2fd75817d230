#include "recognise/page_reading.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "recognise/page_layout.h"
#include "recognise/tuning.h"

#include <stdlib.h>

void page_readings_destroy(struct page_readings *readings)
{
    while (readings->count > 0)
        area_reading_destroy(&readings->items[--readings->count]);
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

static double area_of(const struct area_reading *reading)
{
    if (reading->best.verdict == VERDICT_NO_MAZE)
        return 1;
    return (double)box_area(resampled_area(&reading->info.copy, reading->best.walls.box));
}

/* A logo, a toolbar or a piece of clip art must not pass for the maze. */
static double score_on_page(const struct area_reading *reading, const struct page *page)
{
    double share = area_of(reading) / (double)box_area(page->area);
    return reading->best.score - SMALL_AREA_WEIGHT * fmax(log(USUAL_AREA_SHARE / share), 0);
}

static double distance_to_box(struct point at, struct rectangle box)
{
    struct point nearest = {clamp_int(at.x, box.x, box_right(box) - 1),
                            clamp_int(at.y, box.y, box_bottom(box) - 1)};
    return point_distance(at, nearest);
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

/* Of near equals, the first. */
static size_t best_of(const struct page_readings *readings, const struct page *page)
{
    size_t best = 0;
    for (size_t i = 1; i < readings->count; i++)
        if (score_on_page(&readings->items[i], page) >
            score_on_page(&readings->items[best], page) + SCORE_MARGIN)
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
           (candidate->verdict == VERDICT_NO_ENDS ? SURE_WALLS_SCORE : NO_ROUTE_SCORE);
}

/* The mazes of one page are of like size. A small one needs more proof. */
static bool is_another_maze(const struct area_reading *reading, double best_area)
{
    if (!is_surely_a_maze(&reading->best))
        return false;
    if (LIKE_SIZE_RATIO * area_of(reading) >= best_area)
        return true;
    return reading->best.score >= FULL_SCORE - SCORE_MARGIN &&
           candidate_rooms(&reading->best) >= 2 * CONVINCING_ROOMS;
}

static void keep_mazes(struct page_readings *readings, const struct page *page, bool only_one)
{
    size_t best = best_of(readings, page), kept = 0;
    if (readings->count == 0)
        return;
    double best_area = area_of(&readings->items[best]);
    bool allows_others = !only_one && is_surely_a_maze(&readings->items[best].best);
    for (size_t i = 0; i < readings->count; i++) {
        if (i == best || (allows_others && is_another_maze(&readings->items[i], best_area)))
            readings->items[kept++] = readings->items[i];
        else
            area_reading_destroy(&readings->items[i]);
    }
    readings->count = kept;
}

static bool is_nearly_all(struct rectangle area, struct rectangle page)
{
    return box_holds(box_grown(area, box_long_side(page) / (8 * MARGINS_ACROSS)), page);
}

bool page_read(struct page_readings *readings, const struct page *page, struct error *error)
{
    struct page_layout layout;
    if (!page_layout_find(&layout, page->picture, page->area, error))
        return false;
    keep_area_pointed_at(&layout, page->named.places);
    for (int i = 0; i < layout.count; i++)
        if (!add_reading(readings, page, layout.areas[i], error))
            return false;
    keep_mazes(readings, page, false);
    if (readings->count > 1 ||
        (readings->count == 1 && score_on_page(readings->items, page) >= SURE_SCORE))
        return true;
    if (layout.count == 1 && is_nearly_all(layout.areas[0], page->area))
        return true;
    /* A maze with no outer wall, or one of loose strokes, may be in pieces. */
    if (!add_reading(readings, page, page->area, error))
        return false;
    keep_mazes(readings, page, true);
    return true;
}
