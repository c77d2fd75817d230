#include "recognise/page_study.h"

#include "grid/end_search.h"
#include "recognise/open_map.h"
#include "recognise/selector.h"
#include "recognise/tuning.h"

bool lacks_ends(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(hints, role) && end_places(hints, role)->count == 0)
            return true;
    return false;
}

bool page_study_whole(struct page_study *study)
{
    const struct page *page = &study->page;
    struct picture_info *whole = &study->whole;
    if (whole->hints)
        return true;
    *whole = (struct picture_info){.hints = page->hints,
                                   .core = {0, 0, page->area.width, page->area.height}};
    return resample(&whole->copy, page->picture, page->area, 1, 1, study->error) &&
           picture_info_complete(whole, &page->named, study->error);
}

bool page_study_is_maze(const struct page_study *study, const struct area_reading *reading)
{
    const struct candidate *best = &reading->best;
    if (best->verdict == VERDICT_NO_MAZE)
        return false;
    if (study->page.hints->treatment == AS_MAZE || reading->info.copy.is_tiles)
        return true;
    /* The grey of a window or of a floor is not unexplored space, if the walls make a sure maze. */
    bool may_be_robot_map = study->unexplored != NO_TONE && !candidate_is_enclosed_maze(best);
    /* Where the picture has no ends of its own, rooms and floor plans must not pass for mazes. */
    if (reading->selection.has_own_ends)
        return !may_be_robot_map || best->score >= SURE_SCORE;
    if (may_be_robot_map)
        return false;
    if (reading->selection.is_enclosed_maze)
        return true;
    /* Points at both doors of a small maze do not make its outside a way. */
    if (best->verdict == VERDICT_SOLVED && !best->outline.is_open_sided &&
        doors_count_open(&best->outline.doors) == 2)
        return true;
    if (best->outline.is_open_sided || candidate_rooms(best) < CONVINCING_ROOMS)
        return !map_is_plain(&reading->info) && best->verdict == VERDICT_SOLVED;
    return best->score >= PASS_SCORE;
}

/* The wings of a building on a map are not several mazes. */
static bool read_page(struct page_study *study)
{
    struct page_readings *readings = &study->readings;
    if (!page_read(readings, &study->page, study->error))
        return false;
    for (size_t i = 0; i < readings->count; i++)
        if (page_study_is_maze(study, &readings->items[i]))
            return true;
    page_readings_truncate(readings, 1);
    return true;
}

static bool find_mazes(struct page_study *study)
{
    const struct page *page = &study->page;
    if (page->hints->treatment == AS_MAP)
        return true;
    if (page->picture->depth == DEPTH_RGB)
        return read_page(study);
    if (!page_study_whole(study) ||
        !select_plain_candidate(&study->plain, &study->whole, study->error))
        return false;
    if (study->plain.verdict != VERDICT_NO_MAZE)
        return true;
    if (page->hints->treatment == AS_GUESSED)
        study->unexplored = map_unexplored_tone(&study->whole);
    bool is_robot_map = study->unexplored == ROS_UNEXPLORED && !lacks_ends(page->hints);
    return is_robot_map || read_page(study);
}

bool page_study_make(struct page_study *study, const struct image *image, const struct hints *hints,
                     struct rectangle area, struct error *error)
{
    struct named_colours *named = &study->page.named;
    study->page =
        (struct page){image, hints, .area = area, .pixels_in_vain = &study->pixels_in_vain};
    study->unexplored = NO_TONE;
    study->error = error;
    return named_colours_find_ground(named, image, hints, error) &&
           named_colours_find_ends(named, image, hints, area, error) && find_mazes(study);
}

void page_study_destroy(struct page_study *study)
{
    candidate_destroy(&study->plain);
    page_readings_destroy(&study->readings);
    picture_info_destroy(&study->whole);
    named_colours_destroy(&study->page.named);
}
