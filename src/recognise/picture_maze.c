#include "recognise/picture_maze.h"

#include <stdio.h>
#include <string.h>

#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"

enum { MOST_LISTED = 6 }; /* Places, in a message. */

static const char ADVICE[] = "or see what was taken for wall with `--print grid -o walls.png`";

bool picture_maze_begin(struct picture_maze *maze, const struct page *page, struct grid *floor,
                        struct error *error)
{
    maze->pixels =
        (struct maze){.grid = *floor, .width = floor->width, .height = floor->height, .tile = 1};
    *floor = (struct grid){0};
    return named_colours_add_costs(page->picture, page->hints, &maze->pixels.grid, &maze->notes,
                                   error);
}

static void note_move(struct picture_maze *maze, enum end_role role, struct point from,
                      struct point to)
{
    const struct maze *pixels = &maze->pixels;
    double distance = point_distance(from, to);
    if (set_holds(&pixels->outside, from)) {
        bool is_far = distance > pixels->corridor;
        notes_add(&maze->notes, is_far ? NOTE_WARNING : NOTE_VERBOSE, "",
                  "the %s %d,%d is outside the maze, so took the door at %d,%d%s", END_NAMES[role],
                  from.x, from.y, to.x, to.y, is_far ? "; --as map opens the outside" : "");
        return;
    }
    bool is_beside_ink = distance <= 2 * pixels->narrowing;
    notes_add(&maze->notes, is_beside_ink ? NOTE_VERBOSE : NOTE_WARNING, "",
              "the %s %d,%d is %s ink, so took the floor at %d,%d", END_NAMES[role], from.x, from.y,
              is_beside_ink ? "beside" : "on", to.x, to.y);
}

static bool is_in_sight(const struct grid *floor, struct place place, struct point meant)
{
    return place.kind != PLACE_SPOT && set_holds(floor, place.point) &&
           set_holds_line(floor, place.point, meant);
}

static struct end place_end(struct picture_maze *maze, const struct outline *outline,
                            enum end_role role, struct place place, const struct point *meant)
{
    struct end end = {outline_place(outline, place), place.kind == PLACE_POINT};
    if (meant && outline->is_rough && !is_in_sight(outline->floor, place, *meant))
        end.at = *meant;
    if (end.given && !maze_contains(&maze->pixels, place.point))
        end.at = place.point;
    if (end.given && !point_equal(end.at, place.point))
        note_move(maze, role, place.point, end.at);
    return end;
}

bool picture_maze_add_ends(struct picture_maze *maze, const struct page *page,
                           const struct outline *outline, const struct found_ends *found,
                           struct error *error)
{
    struct end_search search = {
        page->hints, {&maze->pixels.starts, &maze->pixels.goals}, &maze->notes, 0};
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        for (size_t i = 0; i < places->count; i++)
            if (!ends_add(search.ends[role],
                          place_end(maze, outline, role, places->items[i],
                                    i == 0 && found->what[role] ? &found->at[role] : NULL),
                          error))
                return false;
        if (places->count > 0 || !found->what[role])
            continue;
        struct place place = {.kind = PLACE_KEY, .point = found->at[role]};
        if (!ends_add(search.ends[role], place_end(maze, outline, role, place, NULL), error))
            return false;
        end_search_note(&search, role, NOTE_VERBOSE, found->what[role]);
    }
    return true;
}

bool picture_maze_has_end_on_wall(const struct picture_maze *maze)
{
    const struct maze *pixels = &maze->pixels;
    const struct ends *ends[] = {&pixels->starts, &pixels->goals};
    for (enum end_role role = START; role <= GOAL; role++) {
        bool is_on_picture = ends[role]->count == 1 && maze_contains(pixels, ends[role]->items->at);
        if (is_on_picture && !set_holds(&pixels->grid, ends[role]->items->at))
            return true;
    }
    return false;
}

bool picture_maze_parts_ends(const struct picture_maze *maze, bool *are_parted, struct error *error)
{
    const struct maze *pixels = &maze->pixels;
    struct grid region = {0};
    struct component component;
    *are_parted = false;
    if (pixels->starts.count != 1 || pixels->goals.count != 1)
        return true;
    struct point start = pixels->starts.items->at, goal = pixels->goals.items->at;
    if (!set_holds(&pixels->grid, start) || !set_holds(&pixels->grid, goal))
        return true;
    bool ok = component_copy(&region, &pixels->grid, start, &component, error);
    *are_parted = ok && !set_holds(&region, goal);
    grid_destroy(&region);
    return ok;
}

void picture_maze_add_clue(struct picture_maze *maze, struct point at)
{
    struct end_clues *clues = &maze->clues;
    for (int i = 0; i < clues->count; i++)
        if (point_distance(clues->places[i], at) <= maze->pixels.corridor)
            return;
    if (clues->count < MAX_CLUES)
        clues->places[clues->count++] = at;
}

void picture_maze_refuse_ends(struct picture_maze *maze, const struct hints *hints)
{
    const struct end_clues *clues = &maze->clues;
    struct ends given[2] = {{.count = hints->from.count}, {.count = hints->to.count}};
    struct end_search search = {hints, {&given[START], &given[GOAL]}, NULL, 0};
    char found[MESSAGE_SIZE / 2];
    snprintf(found, sizeof found, "%s",
             clues->count > 0 ? "found possible ends at" : "found no doors and no marks");
    for (int i = 0; i < min_int(clues->count, MOST_LISTED); i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), " %d,%d", clues->places[i].x,
                 clues->places[i].y);
    if (clues->shows_no_maze)
        snprintf(found, sizeof found, "found no maze");
    maze->is_refused = !end_search_check(&search, found, ADVICE, &maze->refusal);
}

void picture_maze_refuse_floor(struct picture_maze *maze, const struct hints *hints)
{
    maze->is_refused = true;
    if (floor_is_given(hints))
        error_set(&maze->refusal, "cannot tell where the maze ends and its outside begins; give "
                                  "--crop X,Y,W,H, or --as map to leave the outside open");
    else
        error_set(&maze->refusal,
                  "cannot tell wall from floor well enough to join the ends; give --walls COLOUR "
                  "or --threshold N, %s",
                  ADVICE);
}

void picture_maze_destroy(struct picture_maze *maze)
{
    maze_destroy(&maze->pixels);
    maze_destroy(&maze->lattice);
}
