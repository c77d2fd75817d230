#include "recognise/recognise.h"

#include "base/memory.h"
#include "recognise/open_map.h"
#include "recognise/page_reading.h"
#include "recognise/refusal.h"
#include "recognise/selector.h"
#include "recognise/to_maze.h"
#include "recognise/tuning.h"

#include <stdlib.h>

struct recogniser {
    struct page page;
    struct picture_info whole; /* At full size. Made only when it is needed, or cheap. */
    int unexplored;            /* The flat grey of a robot's map; or NO_TONE. */
    struct error *error;
};

/* Whether the picture has to supply an end. */
static bool lacks_ends(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(hints, role) && end_places(hints, role)->count == 0)
            return true;
    return false;
}

static bool place_ends(const struct named_colours *named, struct maze *pixels, struct error *error)
{
    return map_place_ends(&pixels->grid, &named->places[START], &pixels->starts, error) &&
           map_place_ends(&pixels->grid, &named->places[GOAL], &pixels->goals, error);
}

static bool study_whole(struct recogniser *recogniser)
{
    const struct page *page = &recogniser->page;
    struct picture_info *whole = &recogniser->whole;
    if (whole->hints)
        return true;
    *whole = (struct picture_info){
        .copy.image = *page->picture, .hints = page->hints, .core = page->area};
    return picture_info_complete(whole, &page->named, recogniser->error);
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
    bool ok = map_find_floor(&floor, &recogniser->whole, &maze->notes, error);
    maze_take_floor(&maze->pixels, &floor);
    return ok && place_ends(&page->named, &maze->pixels, error) &&
           find_lattice(&maze->lattice, &maze->pixels, (struct rectangle){0}, &maze->notes, error);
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

static bool use_reading(struct recogniser *recogniser, struct area_reading *reading,
                        struct picture_maze *maze)
{
    const struct page *page = &recogniser->page;
    bool is_maze = is_a_maze(recogniser, reading);
    if (lacks_ends(page->hints))
        maze->is_refused = reading->best.verdict < VERDICT_NO_ROUTE;
    else if (is_maze)
        maze->is_refused = is_in_doubt(reading);
    else
        return read_as_map(recogniser, maze);
    if (maze->is_refused) {
        describe_refusal(&reading->best, &reading->info, &maze->refusal);
        return true;
    }
    return begin_maze(page, maze, recogniser->error) &&
           candidate_to_maze(&reading->best, &reading->info, page->picture, page->named.places,
                             &maze->pixels, &maze->lattice, &maze->notes, recogniser->error);
}

static bool create_mazes(struct picture_mazes *mazes, size_t count, struct error *error)
{
    mazes->items = allocate(count, sizeof *mazes->items, error);
    mazes->count = mazes->items ? count : 0;
    return mazes->items != NULL;
}

static bool read_page(struct recogniser *recogniser, struct picture_mazes *mazes)
{
    struct page_readings readings = {0};
    bool ok = page_read(&readings, &recogniser->page, recogniser->error) &&
              create_mazes(mazes, readings.count, recogniser->error);
    for (size_t i = 0; ok && i < readings.count; i++)
        ok = use_reading(recogniser, &readings.items[i], &mazes->items[i]);
    page_readings_destroy(&readings);
    return ok;
}

/* Leaves no mazes unless the picture is a robot's map, or a crisp maze with a plain outer wall. */
static bool read_if_plain(struct recogniser *recogniser, struct picture_mazes *mazes)
{
    const struct page *page = &recogniser->page;
    struct candidate plain = {0};
    struct error *error = recogniser->error;
    bool ok = study_whole(recogniser) && select_plain_candidate(&plain, &recogniser->whole, error);
    if (ok && plain.verdict != VERDICT_NO_MAZE) {
        ok = create_mazes(mazes, 1, error) && begin_maze(page, mazes->items, error) &&
             candidate_to_maze(&plain, &recogniser->whole, page->picture, page->named.places,
                               &mazes->items->pixels, &mazes->items->lattice, &mazes->items->notes,
                               error);
    } else if (ok && page->hints->treatment == AS_GUESSED) {
        recogniser->unexplored = map_unexplored_tone(&recogniser->whole);
        if (recogniser->unexplored == ROS_UNEXPLORED && !lacks_ends(page->hints))
            ok = create_mazes(mazes, 1, error) && read_as_map(recogniser, mazes->items);
    }
    candidate_destroy(&plain);
    return ok;
}

static bool read_mazes(struct recogniser *recogniser, struct picture_mazes *mazes)
{
    if (recogniser->page.hints->treatment == AS_MAP)
        return create_mazes(mazes, 1, recogniser->error) && read_as_map(recogniser, mazes->items);
    bool has_palette = recogniser->page.picture->depth != DEPTH_RGB;
    if (has_palette && !read_if_plain(recogniser, mazes))
        return false;
    return mazes->count > 0 || read_page(recogniser, mazes);
}

bool recognise(const struct image *image, const struct hints *hints, struct picture_mazes *mazes,
               struct error *error)
{
    struct recogniser recogniser = {
        .page = {image, hints, .area = {0, 0, image->width, image->height}},
        .unexplored = NO_TONE,
        .error = error};
    struct named_colours *named = &recogniser.page.named;
    *mazes = (struct picture_mazes){0};
    bool ok = named_colours_find_ground(named, image, hints, error) &&
              named_colours_find_ends(named, image, hints, error) && read_mazes(&recogniser, mazes);
    picture_info_destroy(&recogniser.whole);
    named_colours_destroy(named);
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

bool recognise_places(const struct image *image, const struct hints *hints, struct maze *pixels,
                      struct error *error)
{
    struct named_colours named = {0};
    if (lacks_ends(hints))
        return fail(error, "clew looks for no ends with --mask; give --from X,Y and --to X,Y");
    bool ok =
        named_colours_find_ends(&named, image, hints, error) && place_ends(&named, pixels, error);
    named_colours_destroy(&named);
    return ok;
}
