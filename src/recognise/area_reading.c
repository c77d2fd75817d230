#include "recognise/area_reading.h"

#include "grid/boxes.h"
#include "recognise/edge_map.h"
#include "recognise/selector.h"
#include "recognise/tile_grid.h"
#include "recognise/tuning.h"

void area_reading_destroy(struct area_reading *reading)
{
    picture_info_destroy(&reading->info);
    candidate_destroy(&reading->best);
}

static bool is_cut_out(const struct area_reading *reading)
{
    const struct picture_info *info = &reading->info;
    if (reading->best.verdict == VERDICT_NO_MAZE || info->copy.is_tiles ||
        reading->best.walls.fills_picture)
        return false;
    struct rectangle beyond =
        box_overlap(box_grown(reading->best.walls.box, 1), grid_area(&reading->best.floor));

    return !box_holds(info->core, beyond);
}

/* Two brackets round a letter have walls and doors too. */
static bool is_a_doodle(const struct area_reading *reading, const struct page *page)
{
    const struct candidate *best = &reading->best;
    const struct places *places = reading->info.places;
    if (best->verdict < VERDICT_NO_ROUTE || !best->choice.by_doors ||
        places[START].count + places[GOAL].count > 0)
        return false;
    double area = (double)box_area(resampled_area(&reading->info.copy, best->walls.box));
    return best->complexity < DOODLE_COMPLEXITY &&
           area < DOODLE_SHARE * (double)box_area(page->area);
}

/* Reads the copy that the reading has. */
static bool read_copy(struct area_reading *reading, const struct page *page, struct rectangle core,
                      struct error *error)
{
    struct picture_info *info = &reading->info;
    struct point first = resampled_from_picture(&info->copy, (struct point){core.x, core.y});
    struct point last = resampled_from_picture(
        &info->copy, (struct point){box_right(core) - 1, box_bottom(core) - 1});
    info->hints = page->hints;
    info->pixels_in_vain = page->pixels_in_vain;
    info->core = box_between(first.x, first.y, last.x + 1, last.y + 1);
    if (!picture_info_complete(info, &page->named, error) ||
        !select_candidate(&reading->best, &reading->selection, info, error))
        return false;
    reading->is_cut_out = is_cut_out(reading);
    if (is_a_doodle(reading, page)) {
        reading->best.verdict = VERDICT_NO_ENDS;
        reading->best.score = NO_MAZE_SCORE;
        reading->selection.has_own_ends = false;
        candidate_forget_ends(&reading->best);
    }
    return true;
}

/* Options that name tones or colours mean the picture's own pixels. */
static bool names_tones(const struct hints *hints)
{
    return walls_given(hints) || hints->cost_count > 0 || hints->names.count > 0;
}

static int reduction(const struct page *page, struct rectangle view, int period)
{
    bool is_crisp = page->picture->depth <= 4; /* It has few colours, and is cheap as it is. */
    if (names_tones(page->hints) || is_crisp)
        return 1;
    int side = (int)sqrt((double)box_area(view));
    if (period == 0) /* It has no strokes to lose. */
        period = side;
    int gentle = min_int(period / WORKING_PERIOD, side / WORKING_SIDE);
    int firm = min_int(period / LEAST_WORKING_PERIOD, side / LARGE_WORKING_SIDE);
    return max_int(max_int(gentle, firm), 1);
}

static bool read_pixels(struct area_reading *reading, const struct page *page,
                        struct rectangle area, struct error *error)
{
    int period = stroke_period(page->picture, area), least = box_long_side(area) / MARGINS_ACROSS;
    struct rectangle core = box_overlap(box_grown(area, max_int(period / 2, 2) + 1), page->area);
    struct rectangle view =
        box_overlap(box_grown(core, clamp_int(DOOR_REACH * period, least, 3 * least)), page->area);
    return resample(&reading->info.copy, page->picture, view, reduction(page, view, period),
                    page->hints->threads, error) &&
           read_copy(reading, page, core, error);
}

static bool has_answer(const struct area_reading *reading)
{
    return reading->best.verdict >= VERDICT_NO_ROUTE;
}

static void swap(struct area_reading *a, struct area_reading *b)
{
    struct area_reading spare = *a;
    *a = *b;
    *b = spare;
}

/* Without lines, the outermost tiles may have the page's colour, so one more is taken all round. */
static bool read_plain_tiles(struct area_reading *reading, const struct page *page,
                             struct rectangle area, int pitch, struct error *error)
{
    struct area_reading tiles = {0};
    area = box_overlap(box_grown(area, pitch), page->area);
    bool ok = tile_grid_find(&tiles.info.copy, page->picture, area, error);
    if (ok && tiles.info.copy.image.pixels) {
        ok = read_copy(&tiles, page, area, error);
        if (has_answer(&tiles) && tiles.best.score > reading->best.score + SCORE_MARGIN)
            swap(reading, &tiles);
    }
    area_reading_destroy(&tiles);
    return ok;
}

bool area_read(struct area_reading *reading, const struct page *page, struct rectangle area,
               struct error *error)
{
    struct resampled *copy = &reading->info.copy;
    *reading = (struct area_reading){0};
    if (!names_tones(page->hints) && !tile_grid_find(copy, page->picture, area, error))
        return false;
    /* Lines between the tiles mislead every threshold, so then only the tiles are believed. */
    if (copy->image.pixels && copy->has_lines)
        return read_copy(reading, page, area, error);
    int pitch = copy->image.pixels ? copy->x_edges[2] - copy->x_edges[1] : 0;
    resampled_destroy(copy);
    if (!read_pixels(reading, page, area, error))
        return false;
    return pitch == 0 || reading->best.score >= SURE_SCORE ||
           read_plain_tiles(reading, page, area, pitch, error);
}
