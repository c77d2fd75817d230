#include "recognise/recognise.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/components.h"
#include "grid/crop.h"
#include "grid/end_search.h"
#include "recognise/morphology.h"
#include "recognise/open_map.h"
#include "recognise/page_study.h"
#include "recognise/refusal.h"
#include "recognise/to_maze.h"
#include "recognise/tuning.h"
#include "recognise/weave_maze.h"

static bool place_ends(const struct named_colours *named, struct rectangle area,
                       struct maze *pixels, struct error *error)
{
    return map_place_ends(&pixels->grid, area, &named->places[START], &pixels->starts, error) &&
           map_place_ends(&pixels->grid, area, &named->places[GOAL], &pixels->goals, error);
}

static bool begin_maze(const struct page *page, struct picture_maze *maze, struct error *error)
{
    int width = page->picture->width, height = page->picture->height;
    maze->pixels = (struct maze){
        .width = width, .height = height, .tile = 1, .grid = {.width = width, .height = height}};
    return named_colours_add_costs(page->picture, page->hints, &maze->pixels.grid, &maze->notes,
                                   error);
}

static bool read_as_map(struct page_study *study, struct picture_maze *maze)
{
    const struct page *page = &study->page;
    struct grid floor = {0};
    struct error *error = study->error;
    if (lacks_ends(page->hints))
        return fail(error, "clew looks for no ends on a map; give --from X,Y and --to X,Y");
    if (!page_study_whole(study) || !begin_maze(page, maze, error))
        return false;
    if (page->hints->treatment != AS_MAP)
        notes_add(&maze->notes, NOTE_VERBOSE, "--as map", "took the picture as it is");
    bool ok = map_find_floor(&floor, &study->whole, &maze->notes, error) &&
              resampled_enlarge_set(&study->whole.copy, page->picture, &floor, error);
    maze_take_floor(&maze->pixels, &floor);
    return ok && place_ends(&page->named, page->area, &maze->pixels, error) &&
           find_lattice(maze, (struct rectangle){0}, error);
}

/* The search would say "no route", or find one that failed its check. */
static bool is_in_doubt(const struct area_reading *reading)
{
    const struct hints *hints = reading->info.hints;
    bool is_asked_for_route = hints->needs_start && hints->needs_goal;
    if (reading->best.verdict >= VERDICT_NO_ROUTE || !is_asked_for_route)
        return false;
    return !reading->info.is_crisp && !walls_given(hints);
}

static bool use_candidate(const struct page_study *study, struct candidate *candidate,
                          const struct picture_info *info, struct picture_maze *maze)
{
    const struct page *page = &study->page;
    return begin_maze(page, maze, study->error) &&
           candidate_to_maze(candidate, info, page->picture, page->named.places, maze,
                             study->error);
}

/* In a photograph or a map of many colours, the threshold is more likely to blame than the map. */
static bool refuse_doubtful_map(const struct page_study *study, const struct area_reading *reading,
                                struct picture_maze *maze)
{
    const struct picture_info *whole = &study->whole;
    const struct maze *pixels = &maze->pixels;
    bool has_one_route =
        whole->hints->needs_start && pixels->starts.count == 1 && pixels->goals.count == 1;
    bool is_plain = whole->is_crisp || study->unexplored != NO_TONE || walls_given(whole->hints);
    if (!has_one_route || is_plain || (map_is_plain(whole) && whole->colourful < COLOURFUL_SHARE))
        return true;
    struct point start = pixels->starts.items->at, goal = pixels->goals.items->at;
    struct grid region = {0};
    struct component component;
    if (!set_holds(&pixels->grid, start) || !set_holds(&pixels->grid, goal))
        return true;
    bool ok = component_copy(&region, &pixels->grid, start, &component, study->error);
    maze->is_refused = ok && !set_holds(&region, goal);
    if (maze->is_refused)
        describe_refusal(&reading->best, &reading->info, &maze->refusal);
    grid_destroy(&region);
    return ok;
}

static bool use_weave(const struct page_study *study, struct weave *weave,
                      struct candidate *candidate, const struct picture_info *info,
                      struct picture_maze *maze)
{
    struct error *error = study->error;
    if (weave->loose_ends > 0) {
        maze->is_refused = true;
        error_set(&maze->refusal,
                  "the passages seem to cross on bridges, but %d of the crossings are unclear; "
                  "give a larger or straighter picture, or --as map to ignore the bridges",
                  weave->loose_ends);
        return true;
    }
    if (!weave_choose_ends(candidate, weave, info, error))
        return false;
    list_clues(candidate, info, &maze->clues);
    notes_add(&maze->notes, NOTE_VERBOSE, "", "found %zu passages under bridges",
              weave->tunnels.count);
    maze->is_refused = lacks_ends(info->hints) && candidate->verdict == VERDICT_NO_ENDS;
    if (maze->is_refused) {
        describe_refusal(candidate, info, &maze->refusal);
        return true;
    }
    return weave_to_lattice(&maze->lattice, weave, &info->copy, study->page.picture, error) &&
           use_candidate(study, candidate, info, maze);
}

/* Leaves the maze empty unless the candidate shows a weave. */
static bool try_weave(const struct page_study *study, struct candidate *candidate,
                      const struct picture_info *info, struct picture_maze *maze)
{
    struct weave weave = {0};
    bool ok = weave_find_in(&weave, candidate, info, study->error) &&
              (!weave.rooms.bits || use_weave(study, &weave, candidate, info, maze));
    weave_destroy(&weave);
    return ok;
}

static bool look_for_weave(struct page_study *study, struct area_reading *reading,
                           struct picture_maze *maze)
{
    if (!reading)
        return study->plain.verdict == VERDICT_NO_MAZE ||
               try_weave(study, &study->plain, &study->whole, maze);
    if (!reading->info.copy.is_tiles)
        return reading->best.verdict == VERDICT_NO_MAZE ||
               try_weave(study, &reading->best, &reading->info, maze);
    if (reading->best.score >= SURE_SCORE || study->readings.count > 1)
        return true;
    /* Thick walls may pass for tiles, in which the bridges are lost. */
    struct candidate candidate = {0};
    bool ok = page_study_whole(study) && try_weave(study, &candidate, &study->whole, maze);
    candidate_destroy(&candidate);
    return ok;
}

static bool use_reading(struct page_study *study, struct area_reading *reading,
                        struct picture_maze *maze)
{
    const struct page *page = &study->page;
    bool is_maze = study->readings.count > 1 || page_study_is_maze(study, reading);
    list_clues(&reading->best, &reading->info, &maze->clues);
    if (lacks_ends(page->hints))
        maze->is_refused = reading->best.verdict < VERDICT_NO_ROUTE;
    else if (is_maze)
        maze->is_refused = is_in_doubt(reading);
    else
        return read_as_map(study, maze) && refuse_doubtful_map(study, reading, maze);
    if (!maze->is_refused)
        return use_candidate(study, &reading->best, &reading->info, maze);
    describe_refusal(&reading->best, &reading->info, &maze->refusal);
    if (lacks_ends(page->hints))
        pair_clues(&reading->best, &reading->info, &maze->clues);
    return true;
}

/* A point beyond the part that is looked at would be moved into it, however far that is. */
static bool check_points(const struct page *page, struct error *error)
{
    struct rectangle picture = {0, 0, page->picture->width, page->picture->height};
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        for (size_t i = 0; i < places->count; i++) {
            struct point at = places->items[i].point;
            bool is_in_picture =
                places->items[i].kind == PLACE_POINT && rectangle_holds(picture, at);
            if (is_in_picture && !rectangle_holds(page->area, at))
                return fail(error, "the %s %d,%d is outside the part that --crop or --maze chose",
                            END_NAMES[role], at.x, at.y);
        }
    }
    return true;
}

static bool make_maze(struct page_study *study, size_t index, struct picture_maze *maze)
{
    maze->area = page_readings_area(&study->readings, index, study->page.area);
    if (!check_points(&study->page, study->error))
        return false;
    struct area_reading *reading = study->readings.count > 0 ? &study->readings.items[index] : NULL;
    if (!look_for_weave(study, reading, maze))
        return false;
    if (maze->is_refused || maze->lattice.grid.bits)
        return true;
    if (reading)
        return use_reading(study, reading, maze);
    if (study->plain.verdict == VERDICT_NO_MAZE)
        return read_as_map(study, maze);
    list_clues(&study->plain, &study->whole, &maze->clues);
    return use_candidate(study, &study->plain, &study->whole, maze);
}

struct recogniser {
    struct page_study study;
    const struct hints *hints;
    struct hints without_ends; /* The study's, while the mazes are counted for --maze N. */
};

static bool names_positions(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        for (size_t i = 0; i < end_places(hints, role)->count; i++)
            if (end_places(hints, role)->items[i].kind != PLACE_SPOT)
                return true;
    return false;
}

bool recogniser_open(struct recogniser **recogniser, const struct image *image,
                     const struct hints *hints, size_t *count, struct error *error)
{
    struct recogniser *opened = *recogniser = allocate(1, sizeof *opened, error);
    struct rectangle area;
    if (!opened || !crop_find(hints, (struct point){image->width, image->height}, &area, error))
        return false;
    opened->hints = hints;
    /* The ends would choose a maze, and hide the others from the count. */
    if (hints->maze > 0 && names_positions(hints)) {
        opened->without_ends = *hints;
        opened->without_ends.from = opened->without_ends.to = (struct places){0};
        hints = &opened->without_ends;
    }
    bool ok = page_study_make(&opened->study, image, hints, area, error);
    *count = opened->study.readings.count > 0 ? opened->study.readings.count : 1;
    return ok;
}

void recogniser_close(struct recogniser *recogniser)
{
    if (recogniser)
        page_study_destroy(&recogniser->study);
    free(recogniser);
}

bool recogniser_read(struct recogniser *recogniser, size_t index, struct picture_maze *maze,
                     struct error *error)
{
    struct page_study *study = &recogniser->study;
    *maze = (struct picture_maze){0};
    study->error = error;
    if (study->page.hints == recogniser->hints)
        return make_maze(study, index, maze);
    struct rectangle area = page_readings_area(&study->readings, index, study->page.area);
    struct page_study with_ends = {0};
    bool ok = page_study_make(&with_ends, study->page.picture, recogniser->hints, area, error) &&
              make_maze(&with_ends, 0, maze);
    page_study_destroy(&with_ends);
    return ok;
}

bool recognise_places(const struct image *image, const struct hints *hints, struct rectangle area,
                      struct maze *pixels, struct error *error)
{
    struct named_colours named = {0};
    if (lacks_ends(hints))
        return fail(error, "clew looks for no ends with --mask; give --from X,Y and --to X,Y");
    bool ok = named_colours_find_ends(&named, image, hints, area, error) &&
              place_ends(&named, area, pixels, error);
    named_colours_destroy(&named);
    return ok;
}
