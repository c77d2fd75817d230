#include "recognise/readers.h"

#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "recognise/learned/full_floor.h"

/* Lower limits let the first wrong answers through: tests/pictures/README.md has the method. */
static const double FIRST_TRUST = 0.9, SECOND_TRUST = 0.85, GIVEN_TRUST = 0.7;

/* With more haze or fewer walls, the network has found no maze at all. */
static const double MOST_HAZE = 0.4, LEAST_WALLED = 0.04;

static const double MOST_OPEN_RIM = 0.3; /* Doors and rough edges take less. */

static bool open_named_floor(struct network_reading *reading)
{
    struct grid named = {0};
    bool ok = view_reduce(reading->seen.view, &reading->page->named.floor, &named, reading->error);
    if (ok) {
        set_intersect(&named, &reading->seen.inside);
        maze_view_limit(&reading->seen, &named, CERTAIN, CERTAIN);
    }
    grid_destroy(&named);
    return ok;
}

/* The network cannot follow a passage under a bridge, but the rooms have shown the walls and doors.
 */
static void trust_weave(struct network_reading *reading, const struct outline *outline)
{
    struct route_guess *guess = &reading->guess;
    guess->worst = guess->share = guess->reach = 1;
    guess->haze = 0;
    guess->weaker = guess->given == 2 ? 1 : guess->weaker;
    if (guess->given > 0 || outline->door_count != 2)
        return;
    guess->pair_count = 1;
    guess->weaker = 1;
    guess->rival = guess->third = 0;
    for (enum end_role role = START; role <= GOAL; role++)
        guess->pairs[0][role] = view_from_picture(reading->seen.view, outline->doors[role]);
}

static void list_clues(const struct network_reading *reading, struct picture_maze *maze,
                       const struct outline *outline)
{
    const struct view *view = reading->seen.view;
    const struct route_guess *guess = &reading->guess;
    if (guess->given == 2)
        return;
    maze->clues.pair_count = guess->pair_count;
    for (int i = 0; i < guess->pair_count; i++)
        for (enum end_role role = START; role <= GOAL; role++)
            picture_maze_add_clue(maze, maze->clues.pairs[i][role] =
                                            view_to_picture(view, guess->pairs[i][role]));
    for (int i = 0; i < reading->seen.peak_count; i++)
        picture_maze_add_clue(maze, view_to_picture(view, reading->seen.peaks[i].at));
    for (int i = 0; i < outline->door_count; i++)
        picture_maze_add_clue(maze, outline->doors[i]);
}

static struct found_ends own_ends(const struct network_reading *reading,
                                  const struct outline *outline)
{
    struct found_ends found = {0};
    for (enum end_role role = START; reading->guess.pair_count > 0 && role <= GOAL; role++) {
        struct point at = view_to_picture(reading->seen.view, reading->guess.pairs[0][role]);
        const struct point *door = outline_nearest_door(outline, at);
        found.at[role] = at;
        set_nearest(outline->floor, at, outline->corridor, &found.at[role]);
        found.what[role] =
            door && point_distance(*door, at) <= outline->corridor ? "the door" : "the mark";
    }
    return found;
}

/* Whether "no route" can be said. */
static bool is_sealed(const struct network_reading *reading)
{
    const struct hints *hints = reading->page->hints;
    bool has_outer_wall = reading->guess.outline.door_count > 0;
    if (hints->names.count > 0 || (floor_is_given(hints) && has_outer_wall))
        return reading->guess.given == 2 || reading->guess.weaker > SURE_END;
    struct route_guess guess = reading->guess;
    /* With given ends and sure walls, it does not matter how much floor lies apart from both. */
    if (guess.given == 2 && reading->ink.is_complete)
        guess.share = 1;
    bool has_wall_without_ink = reading->ink.is_clean && !reading->ink.is_complete;
    return route_guess_is_sealed(&guess) && !has_wall_without_ink;
}

static void refuse(const struct network_reading *reading, struct picture_maze *maze)
{
    const struct hints *hints = reading->page->hints;
    maze->clues.shows_no_maze =
        reading->guess.haze > MOST_HAZE || reading->guess.walled < LEAST_WALLED;
    if (lacks_ends(hints))
        picture_maze_refuse_ends(maze, hints);
    else if ((hints->needs_start && hints->needs_goal) || maze->clues.shows_no_maze)
        picture_maze_refuse_floor(maze, hints);
    /* Ends that are not needed are not guessed. */
    if (hints->from.count == 0)
        maze->pixels.starts.count = 0;
    if (hints->to.count == 0)
        maze->pixels.goals.count = 0;
}

/* A doubtful first look costs only a second one. A route between given ends is seldom wrong in a
 * way that the estimate shows. */
static double least_trust(const struct network_reading *reading, bool is_second)
{
    if (reading->guess.given == 2)
        return GIVEN_TRUST;
    return is_second ? SECOND_TRUST : FIRST_TRUST;
}

static bool judge(const struct network_reading *reading, double least, struct picture_maze *maze)
{
    struct route_guess guess = reading->guess;
    bool are_parted = false;
    if (maze->lattice.tunnels.count == 0 &&
        !picture_maze_parts_ends(maze, &are_parted, reading->error))
        return false;
    /* Walls that are known exactly leave only the ends in doubt. */
    if (reading->ink.is_exact && !are_parted)
        guess.worst = 1;
    /* A third gap may be a flaw. Of more, only a colour tells which are meant. */
    if (reading->ink.is_exact && guess.outline.door_count > 3 && !reading->seen.peaks->is_coloured)
        guess.third = guess.rival = 1;
    /* With no outer wall, a word beside the maze passes for an end. */
    if (guess.open_rim > MOST_OPEN_RIM && guess.given == 0 && !reading->seen.peaks->is_coloured)
        guess.weaker = 0;
    if (!full_floor_open_route(reading, maze, &are_parted))
        return false;
    double trust = route_guess_trust(&guess);
    bool is_believed =
        (are_parted ? is_sealed(reading) : trust >= least) && !picture_maze_has_end_on_wall(maze);
    if (is_believed && !are_parted)
        notes_add(&maze->notes, NOTE_VERBOSE, "",
                  "read the picture with the network, and trusts the route to %d%%",
                  (int)(100 * trust));
    maze->is_doubted = !is_believed || maze->is_refused;
    if (!is_believed && !maze->is_refused)
        refuse(reading, maze);
    return true;
}

bool network_read(const struct page *page, const struct page_survey *survey, int index,
                  struct picture_maze *maze, struct error *error)
{
    struct network_reading reading = {page, .error = error};
    struct outline outline;
    bool ok = maze_view_create(&reading.seen, survey, index, error) && open_named_floor(&reading) &&
              ink_find(&reading.ink, &reading.seen, page, error) &&
              route_guess_make(&reading.guess, &reading.seen, page, error) &&
              full_floor_make(&reading, maze, &outline);
    if (ok) {
        if (maze->lattice.tunnels.count > 0)
            trust_weave(&reading, &outline);
        struct found_ends found = own_ends(&reading, &outline);
        list_clues(&reading, maze, &outline);
        ok = picture_maze_add_ends(maze, page, &outline, &found, error) &&
             judge(&reading, least_trust(&reading, survey->is_second), maze);
    }
    route_guess_destroy(&reading.guess);
    maze_view_destroy(&reading.seen);
    grid_destroy(&reading.ink.walls);
    return ok;
}
