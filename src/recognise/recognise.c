#include "recognise/recognise.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/crop.h"
#include "recognise/morphology.h"
#include "recognise/open_map.h"
#include "recognise/page_reading.h"
#include "recognise/refusal.h"
#include "recognise/selector.h"
#include "recognise/to_maze.h"
#include "recognise/tuning.h"
#include "recognise/weave_maze.h"

#include <stdlib.h>

struct recogniser {
    struct page page;
    int64_t pixels_in_vain;
    struct picture_info whole; /* At full size. Made only when it is needed, or cheap. */
    int unexplored;            /* The flat grey of a robot's map; or NO_TONE. */

    /* What was found: a plain maze, or the mazes of a page, or with neither a map. */
    struct candidate plain;
    struct page_readings readings;

    const struct hints *hints;
    struct hints without_ends; /* The page's, while the mazes are counted for --maze N. */
    struct error *error;       /* Of the current call. */
};

/* Whether the picture has to supply an end. */
static bool lacks_ends(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(hints, role) && end_places(hints, role)->count == 0)
            return true;
    return false;
}

static bool place_ends(const struct named_colours *named, struct rectangle area,
                       struct maze *pixels, struct error *error)
{
    return map_place_ends(&pixels->grid, area, &named->places[START], &pixels->starts, error) &&
           map_place_ends(&pixels->grid, area, &named->places[GOAL], &pixels->goals, error);
}

static bool study_whole(struct recogniser *recogniser)
{
    const struct page *page = &recogniser->page;
    struct picture_info *whole = &recogniser->whole;
    if (whole->hints)
        return true;
    *whole = (struct picture_info){.hints = page->hints,
                                   .core = {0, 0, page->area.width, page->area.height}};
    return resample(&whole->copy, page->picture, page->area, 1, 1, recogniser->error) &&
           picture_info_complete(whole, &page->named, recogniser->error);
}

static bool begin_maze(const struct page *page, struct picture_maze *maze, struct error *error)
{
    int width = page->picture->width, height = page->picture->height;
    maze->pixels = (struct maze){
        .width = width, .height = height, .tile = 1, .grid = {.width = width, .height = height}};
    return named_colours_add_costs(page->picture, page->hints, &maze->pixels.grid, &maze->notes,
                                   error);
}

static bool read_as_map(struct recogniser *recogniser, struct picture_maze *maze)
{
    const struct page *page = &recogniser->page;
    struct grid floor = {0};
    struct error *error = recogniser->error;
    if (lacks_ends(page->hints))
        return fail(error, "clew looks for no ends on a map; give --from X,Y and --to X,Y");
    if (!study_whole(recogniser) || !begin_maze(page, maze, error))
        return false;
    if (page->hints->treatment != AS_MAP)
        notes_add(&maze->notes, NOTE_VERBOSE, "--as map", "took the picture as it is");
    bool ok = map_find_floor(&floor, &recogniser->whole, &maze->notes, error) &&
              resampled_enlarge_set(&recogniser->whole.copy, page->picture, &floor, error);
    maze_take_floor(&maze->pixels, &floor);
    return ok && place_ends(&page->named, page->area, &maze->pixels, error) &&
           find_lattice(maze, (struct rectangle){0}, error);
}

/* Where the picture has no ends of its own, rooms and floor plans must not pass for mazes. */
static bool is_a_maze(const struct recogniser *recogniser, const struct area_reading *reading)
{
    const struct candidate *best = &reading->best;
    if (best->verdict == VERDICT_NO_MAZE)
        return false;
    if (recogniser->page.hints->treatment == AS_MAZE || reading->info.copy.is_tiles)
        return true;
    if (reading->has_own_ends)
        return recogniser->unexplored == NO_TONE || best->score >= SURE_SCORE;
    if (recogniser->unexplored != NO_TONE)
        return false;
    /* Points at both doors of a small maze do not make its outside a way. */
    if (best->verdict == VERDICT_SOLVED && !best->outline.is_open_sided &&
        doors_count_open(&best->outline.doors) == 2)
        return true;
    if (best->outline.is_open_sided || candidate_rooms(best) < CONVINCING_ROOMS)
        return !map_is_plain(&reading->info) && best->verdict == VERDICT_SOLVED;
    return best->score >= PASS_SCORE;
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

static bool use_candidate(const struct recogniser *recogniser, struct candidate *candidate,
                          const struct picture_info *info, struct picture_maze *maze)
{
    const struct page *page = &recogniser->page;
    return begin_maze(page, maze, recogniser->error) &&
           candidate_to_maze(candidate, info, page->picture, page->named.places, maze,
                             recogniser->error);
}

/* In a photograph or a map of many colours, the threshold is more likely to blame than the map. */
static bool refuse_doubtful_map(const struct recogniser *recogniser,
                                const struct area_reading *reading, struct picture_maze *maze)
{
    const struct picture_info *whole = &recogniser->whole;
    const struct maze *pixels = &maze->pixels;
    bool has_one_route =
        whole->hints->needs_start && pixels->starts.count == 1 && pixels->goals.count == 1;
    bool is_plain =
        whole->is_crisp || recogniser->unexplored != NO_TONE || walls_given(whole->hints);
    if (!has_one_route || is_plain || (map_is_plain(whole) && whole->colourful < COLOURFUL_SHARE))
        return true;
    struct point start = pixels->starts.items->at, goal = pixels->goals.items->at;
    struct grid region = {0};
    struct component component;
    if (!set_holds(&pixels->grid, start) || !set_holds(&pixels->grid, goal))
        return true;
    bool ok = component_copy(&region, &pixels->grid, start, &component, recogniser->error);
    maze->is_refused = ok && !set_holds(&region, goal);
    if (maze->is_refused)
        describe_refusal(&reading->best, &reading->info, &maze->refusal);
    grid_destroy(&region);
    return ok;
}

static bool use_weave(const struct recogniser *recogniser, struct weave *weave,
                      struct candidate *candidate, const struct picture_info *info,
                      struct picture_maze *maze)
{
    struct error *error = recogniser->error;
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
    return weave_to_lattice(&maze->lattice, weave, &info->copy, recogniser->page.picture, error) &&
           use_candidate(recogniser, candidate, info, maze);
}

/* Leaves the maze empty unless the candidate shows a weave. */
static bool try_weave(const struct recogniser *recogniser, struct candidate *candidate,
                      const struct picture_info *info, struct picture_maze *maze)
{
    struct weave weave = {0};
    bool ok = weave_find_in(&weave, candidate, info, recogniser->error) &&
              (!weave.rooms.bits || use_weave(recogniser, &weave, candidate, info, maze));
    weave_destroy(&weave);
    return ok;
}

static bool look_for_weave(struct recogniser *recogniser, struct area_reading *reading,
                           struct picture_maze *maze)
{
    if (!reading)
        return recogniser->plain.verdict == VERDICT_NO_MAZE ||
               try_weave(recogniser, &recogniser->plain, &recogniser->whole, maze);
    if (!reading->info.copy.is_tiles)
        return reading->best.verdict == VERDICT_NO_MAZE ||
               try_weave(recogniser, &reading->best, &reading->info, maze);
    if (reading->best.score >= SURE_SCORE || recogniser->readings.count > 1)
        return true;
    /* Thick walls may pass for tiles, in which the bridges are lost. */
    struct candidate candidate = {0};
    bool ok =
        study_whole(recogniser) && try_weave(recogniser, &candidate, &recogniser->whole, maze);
    candidate_destroy(&candidate);
    return ok;
}

static bool use_reading(struct recogniser *recogniser, struct area_reading *reading,
                        struct picture_maze *maze)
{
    const struct page *page = &recogniser->page;
    bool is_maze = recogniser->readings.count > 1 || is_a_maze(recogniser, reading);
    list_clues(&reading->best, &reading->info, &maze->clues);
    if (lacks_ends(page->hints))
        maze->is_refused = reading->best.verdict < VERDICT_NO_ROUTE;
    else if (is_maze)
        maze->is_refused = is_in_doubt(reading);
    else
        return read_as_map(recogniser, maze) && refuse_doubtful_map(recogniser, reading, maze);
    if (!maze->is_refused)
        return use_candidate(recogniser, &reading->best, &reading->info, maze);
    describe_refusal(&reading->best, &reading->info, &maze->refusal);
    if (lacks_ends(page->hints))
        pair_clues(&reading->best, &reading->info, &maze->clues);
    return true;
}

/* The wings of a building on a map are not several mazes. */
static bool read_page(struct recogniser *recogniser)
{
    struct page_readings *readings = &recogniser->readings;
    if (!page_read(readings, &recogniser->page, recogniser->error))
        return false;
    for (size_t i = 0; i < readings->count; i++)
        if (is_a_maze(recogniser, &readings->items[i]))
            return true;
    while (readings->count > 1)
        area_reading_destroy(&readings->items[--readings->count]);
    return true;
}

static bool find_mazes(struct recogniser *recogniser)
{
    const struct page *page = &recogniser->page;
    if (page->hints->treatment == AS_MAP)
        return true;
    if (page->picture->depth == DEPTH_RGB)
        return read_page(recogniser);
    if (!study_whole(recogniser) ||
        !select_plain_candidate(&recogniser->plain, &recogniser->whole, recogniser->error))
        return false;
    if (recogniser->plain.verdict != VERDICT_NO_MAZE)
        return true;
    if (page->hints->treatment == AS_GUESSED)
        recogniser->unexplored = map_unexplored_tone(&recogniser->whole);
    bool is_robot_map = recogniser->unexplored == ROS_UNEXPLORED && !lacks_ends(page->hints);
    return is_robot_map || read_page(recogniser);
}

static bool look_at(struct recogniser *recogniser, const struct image *image,
                    const struct hints *hints, struct rectangle area, struct error *error)
{
    struct named_colours *named = &recogniser->page.named;
    recogniser->page =
        (struct page){image, hints, .area = area, .pixels_in_vain = &recogniser->pixels_in_vain};
    recogniser->unexplored = NO_TONE;
    recogniser->error = error;
    return named_colours_find_ground(named, image, hints, error) &&
           named_colours_find_ends(named, image, hints, area, error) && find_mazes(recogniser);
}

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
    bool ok = look_at(opened, image, hints, area, error);
    *count = opened->readings.count > 0 ? opened->readings.count : 1;
    return ok;
}

static void forget_page(struct recogniser *recogniser)
{
    candidate_destroy(&recogniser->plain);
    page_readings_destroy(&recogniser->readings);
    picture_info_destroy(&recogniser->whole);
    named_colours_destroy(&recogniser->page.named);
}

void recogniser_close(struct recogniser *recogniser)
{
    if (recogniser)
        forget_page(recogniser);
    free(recogniser);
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

static struct rectangle walls_box(const struct area_reading *reading)
{
    return resampled_area(&reading->info.copy, reading->best.walls.box);
}

/* A maze's walls, and its share of the paper round them. */
static struct rectangle area_of_maze(const struct recogniser *recogniser, size_t index)
{
    const struct page_readings *readings = &recogniser->readings;
    struct rectangle area = recogniser->page.area;
    for (size_t i = 0; i < readings->count; i++)
        if (i != index)
            area =
                own_side(area, walls_box(&readings->items[index]), walls_box(&readings->items[i]));
    return area;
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

static bool make_maze(struct recogniser *recogniser, size_t index, struct picture_maze *maze)
{
    maze->area = area_of_maze(recogniser, index);
    if (!check_points(&recogniser->page, recogniser->error))
        return false;
    struct area_reading *reading =
        recogniser->readings.count > 0 ? &recogniser->readings.items[index] : NULL;
    if (!look_for_weave(recogniser, reading, maze))
        return false;
    if (maze->is_refused || maze->lattice.grid.bits)
        return true;
    if (reading)
        return use_reading(recogniser, reading, maze);
    if (recogniser->plain.verdict == VERDICT_NO_MAZE)
        return read_as_map(recogniser, maze);
    list_clues(&recogniser->plain, &recogniser->whole, &maze->clues);
    return use_candidate(recogniser, &recogniser->plain, &recogniser->whole, maze);
}

bool recogniser_read(struct recogniser *recogniser, size_t index, struct picture_maze *maze,
                     struct error *error)
{
    *maze = (struct picture_maze){0};
    recogniser->error = error;
    if (recogniser->page.hints == recogniser->hints)
        return make_maze(recogniser, index, maze);
    struct recogniser with_ends = {0};
    bool ok = look_at(&with_ends, recogniser->page.picture, recogniser->hints,
                      area_of_maze(recogniser, index), error) &&
              make_maze(&with_ends, 0, maze);
    forget_page(&with_ends);
    return ok;
}

bool recognise(const struct image *image, const struct hints *hints, struct picture_mazes *mazes,
               struct error *error)
{
    struct recogniser *recogniser;
    size_t count;
    *mazes = (struct picture_mazes){0};
    bool ok = recogniser_open(&recogniser, image, hints, &count, error) &&
              (mazes->items = allocate(count, sizeof *mazes->items, error));
    for (; ok && mazes->count < count; mazes->count++)
        ok = recogniser_read(recogniser, mazes->count, &mazes->items[mazes->count], error);
    recogniser_close(recogniser);
    return ok;
}

void picture_mazes_destroy(struct picture_mazes *mazes)
{
    for (size_t i = 0; i < mazes->count; i++) {
        maze_destroy(&mazes->items[i].pixels);
        maze_destroy(&mazes->items[i].lattice);
    }
    free(mazes->items);
    *mazes = (struct picture_mazes){0};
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
