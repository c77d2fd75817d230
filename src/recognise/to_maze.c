#include "recognise/to_maze.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/end_search.h"
#include "grid/sets.h"
#include "recognise/cracks.h"
#include "recognise/lattice.h"
#include "recognise/open_map.h"

void maze_take_floor(struct maze *pixels, struct grid *floor)
{
    struct terrain *terrain = pixels->grid.terrain;
    pixels->grid = *floor;
    pixels->grid.terrain = terrain;
    *floor = (struct grid){0};
}

static void note_lattice(const struct maze *lattice, struct notes *notes)
{
    char option[sizeof "--tile -2147483648"];
    snprintf(option, sizeof option, "--tile %d", lattice->tile);
    notes_add(notes, NOTE_VERBOSE, option, "found %dx%d %s", grid_columns(&lattice->grid),
              grid_rows(&lattice->grid), lattice->grid.step == 2 ? "rooms" : "blocks");
}

static bool find_rooms_or_blocks(struct maze *lattice, const struct maze *pixels,
                                 struct rectangle box, struct error *error)
{
    if (!lattice_of_rooms(lattice, pixels, box, error))
        return false;
    return lattice->grid.bits || pixels->corridor == 1 || lattice_of_blocks(lattice, pixels, error);
}

static void shift_edges(int *edges, int cells, int distance)
{
    for (int i = 0; i <= cells; i++)
        edges[i] += distance;
}

/* On a copy of the area, so that one maze of many costs only its share of the page. */
static bool find_in_area(struct picture_maze *maze, struct rectangle box, struct error *error)
{
    struct rectangle area = maze->area;
    struct maze *lattice = &maze->lattice;
    struct maze part = {
        .width = area.width, .height = area.height, .tile = 1, .corridor = maze->pixels.corridor};
    box = box_overlap(box, area);
    box.x -= area.x;
    box.y -= area.y;
    bool ok = grid_crop(&part.grid, &maze->pixels.grid, area, error) &&
              find_rooms_or_blocks(lattice, &part, box, error);
    maze_destroy(&part);
    if (!ok || !lattice->grid.bits)
        return ok;
    lattice->width = maze->pixels.width;
    lattice->height = maze->pixels.height;
    shift_edges(lattice->x_edges, lattice->grid.width, area.x);
    shift_edges(lattice->y_edges, lattice->grid.height, area.y);
    return true;
}

bool find_lattice(struct picture_maze *maze, struct rectangle box, struct error *error)
{
    bool is_whole = box_holds(maze->area, grid_area(&maze->pixels.grid));
    if (!(is_whole ? find_rooms_or_blocks(&maze->lattice, &maze->pixels, box, error)
                   : find_in_area(maze, box, error)))
        return false;
    if (maze->lattice.grid.bits)
        note_lattice(&maze->lattice, &maze->notes);
    return true;
}

static int *copy_edges(const int *edges, int count, struct error *error)
{
    int *copy = allocate((size_t)count + 1, sizeof *copy, error);
    return copy ? memcpy(copy, edges, ((size_t)count + 1) * sizeof *copy) : NULL;
}

static bool lattice_of_tiles(struct maze *lattice, const struct candidate *candidate,
                             const struct resampled *tiles, const struct maze *pixels,
                             struct notes *notes, struct error *error)
{
    int columns = tiles->image.width, width = tiles->x_edges[columns] - tiles->x_edges[0];
    *lattice = (struct maze){
        .width = pixels->width, .height = pixels->height, .tile = (width + columns / 2) / columns};
    lattice->x_edges = copy_edges(tiles->x_edges, columns, error);
    lattice->y_edges = copy_edges(tiles->y_edges, tiles->image.height, error);
    if (!lattice->x_edges || !lattice->y_edges ||
        !candidate_inner_floor(candidate, &lattice->grid, error))
        return false;
    note_lattice(lattice, notes);
    return true;
}

static void note_method(const struct candidate *candidate, const struct picture_info *info,
                        struct notes *notes)
{
    const struct method *method = &candidate->method;
    if (walls_given(info->hints))
        return;
    /* An option is given only where it makes the very same floor. */
    bool is_plain = !candidate->outline.main.bits;
    if (method->note)
        notes_add(notes, NOTE_VERBOSE, "", "%s", method->note);
    else if (is_plain)
        note_threshold(notes, method->threshold, false);
    else
        notes_add(notes, NOTE_VERBOSE, "", "took the %s parts for the walls",
                  method->light_walls ? "light" : "dark");
}

static void note_move(const struct candidate *candidate, enum end_role role, struct point in_copy,
                      struct point from, struct point to, int corridor, struct notes *notes)
{
    if (!candidate_is_outside(candidate, in_copy)) {
        notes_add(notes, NOTE_WARNING, "", "the %s %d,%d is on ink, so took the floor at %d,%d",
                  END_NAMES[role], from.x, from.y, to.x, to.y);
        return;
    }
    bool is_far = point_distance(from, to) > corridor;
    notes_add(notes, is_far ? NOTE_WARNING : NOTE_VERBOSE, "",
              "the %s %d,%d is outside the maze, so took the door at %d,%d%s", END_NAMES[role],
              from.x, from.y, to.x, to.y, is_far ? "; --as map opens the outside" : "");
}

static bool add_ends(const struct candidate *candidate, const struct picture_info *info,
                     const struct places *places, enum end_role role, struct maze *pixels,
                     const struct end_search *search, struct error *error)
{
    const struct ends *ends = &candidate->choice.ends[role];
    const struct end_origin *origin = &candidate->choice.origins[role];
    for (size_t i = 0; i < ends->count; i++) {
        struct end end = {resampled_to_picture(&info->copy, ends->items[i].at),
                          ends->items[i].given};
        if (end.given) {
            struct point typed = places->items[i].point,
                         in_copy = info->places[role].items[i].point;
            struct rectangle pixel = resampled_area(&info->copy, box_around(ends->items[i].at, 0));
            if (rectangle_holds(pixel, typed) || !maze_contains(pixels, typed))
                end.at = typed;
            else
                note_move(candidate, role, in_copy, typed, end.at, pixels->corridor, search->notes);
        }
        if (!ends_add(search->ends[role], end, error))
            return false;
    }
    if (origin->what)
        end_search_note(search, role, origin->level, origin->what);
    return true;
}

/* All beyond a cropped copy is outside too. */
static bool take_outside(struct candidate *candidate, const struct picture_info *info,
                         const struct image *picture, struct maze *pixels, struct error *error)
{
    struct grid *outside = &candidate->outline.outside;
    if (candidate->outline.is_open_sided || !outside->bits)
        return true;
    set_invert(outside);
    if (!resampled_enlarge_set(&info->copy, picture, outside, error))
        return false;
    set_invert(outside);
    pixels->outside = *outside;
    *outside = (struct grid){0};
    set_remove(&pixels->grid, &pixels->outside);
    return true;
}

bool candidate_to_maze(struct candidate *candidate, const struct picture_info *info,
                       const struct image *picture, const struct places places[2],
                       struct picture_maze *maze, struct error *error)
{
    struct maze *pixels = &maze->pixels, *lattice = &maze->lattice;
    struct notes *notes = &maze->notes;
    struct end_search search = {info->hints, {&pixels->starts, &pixels->goals}, notes};
    struct rectangle box = resampled_area(&info->copy, candidate->walls.box);
    int factor = max_int(box.width / candidate->walls.box.width, 1);
    pixels->corridor = candidate->walls.corridor * factor;
    note_method(candidate, info, notes);
    if (!add_ends(candidate, info, &places[START], START, pixels, &search, error) ||
        !add_ends(candidate, info, &places[GOAL], GOAL, pixels, &search, error))
        return false;
    if (info->copy.is_tiles &&
        !lattice_of_tiles(lattice, candidate, &info->copy, pixels, notes, error))
        return false;
    if (!resampled_enlarge_set(&info->copy, picture, &candidate->floor, error))
        return false;
    maze_take_floor(pixels, &candidate->floor);
    if (!take_outside(candidate, info, picture, pixels, error))
        return false;
    if (lattice->tunnels.count > 0)
        note_lattice(lattice, notes);
    if (!lattice->grid.bits && !find_lattice(maze, box, error))
        return false;
    if (lattice->grid.bits || candidate->narrowing == 0)
        return true;

    /* A pixel of a reduced copy may be floor and yet cover a part of a wall. */
    return cracks_close(pixels, candidate->narrowing * factor, factor > 1, error);
}
