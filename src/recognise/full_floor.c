/* Where the colours of the picture show the walls, those are exact to the pixel, and the network
 * only says where the outside begins. Elsewhere its own floor is enlarged. */
#include "recognise/full_floor.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/crop.h"
#include "grid/sets.h"
#include "recognise/lattice.h"
#include "recognise/outline.h"

/* In parts of a pitch. */
enum {
    OUTSIDE_PARTS = 3, /* How far the network's maze may reach beyond the outer wall. */
    TILE_PARTS = 4,    /* No tile is smaller. */
    CRACK_PARTS = 6,   /* Half the width of a gap between strokes that were meant to meet. */
};

static const double UPRIGHT_SHARE = 0.9; /* Of its box: what a maze fills if it is not turned. */
static const double WHOLE_SHARE = 0.99;  /* Of the floor. One bridge cuts off more than the rest. */
static const double STRAY_SHARE = 0.02;  /* Of the floor. Grid lines take more. */

/* Pixels of the view by which the network's walls are thicker than the ink, on each side. */
static const double THICKENING = 1;

static bool enlarge_floor(struct grid *floor, const struct network_reading *reading, int least)
{
    const struct maze_view *seen = &reading->seen;
    return grid_create(floor, reading->page->picture->width, reading->page->picture->height,
                       reading->error) &&
           view_enlarge(seen->view, seen->floor, seen->box, least, floor, reading->error);
}

/* Creates all that is not ink, and is well within the maze or a short walk from likely floor. */
static bool floor_by_ink(struct grid *floor, const struct network_reading *reading)
{
    struct grid core = {0}, large = {0}, way = {0};
    double reach = reading->seen.pitch / OUTSIDE_PARTS;
    bool ok = grid_copy(&core, &reading->seen.inside, reading->error) &&
              set_erode(&core, (int)reach, reading->error) &&
              view_enlarge_set(reading->seen.view, &core, &large, reading->error) &&
              view_enlarge_set(reading->seen.view, &reading->seen.inside, &way, reading->error) &&
              enlarge_floor(floor, reading, LIKELY);
    if (ok) {
        set_remove(floor, &reading->ink.walls);
        set_remove(&large, &reading->ink.walls);
        set_remove(&way, &reading->ink.walls);
        ok = set_spread(floor, &way, (int)ceil(reach / view_scale(reading->seen.view)),
                        reading->error);
        set_add(floor, &large);
    }
    grid_destroy(&core);
    grid_destroy(&large);
    grid_destroy(&way);
    return ok;
}

/* Closes what is narrow, where the network does not take it for floor. */
static bool close_cracks(struct grid *floor, const struct network_reading *reading)
{
    struct grid wide = {0}, likely = {0};
    int radius = (int)(reading->seen.pitch / view_scale(reading->seen.view) / CRACK_PARTS);
    bool ok = grid_copy(&wide, floor, reading->error) && set_open(&wide, radius, reading->error) &&
              enlarge_floor(&likely, reading, LIKELY);
    if (ok) {
        set_add(&wide, &likely);
        set_intersect(floor, &wide);
    }
    grid_destroy(&wide);
    grid_destroy(&likely);
    return ok;
}

/* The network's own floor, for a picture whose colours do not show all its walls. */
static bool use_clear_floor(struct maze *pixels, const struct network_reading *reading)
{
    struct grid clear;
    bool ok = enlarge_floor(&clear, reading, CLEAR);
    if (ok)
        set_intersect(&pixels->grid, &clear);
    pixels->narrowing = (int)lround(THICKENING / view_scale(reading->seen.view));
    grid_destroy(&clear);
    return ok;
}

/* Tiles and weaves stand upright in a rectangle, which spares most photographs the search for them.
 */
static bool fills_box(const struct network_reading *reading)
{
    struct rectangle box = reading->guess.outline.box;
    return (double)set_count(&reading->seen.inside, box) >= UPRIGHT_SHARE * (double)box_area(box);
}

static bool find_weave(const struct network_reading *reading, struct picture_maze *maze,
                       struct outline *outline)
{
    struct grid walls = {0}, large = {0};
    struct rectangle near =
        box_overlap(box_grown(outline->box, outline->corridor / 2), reading->page->area);
    /* Bridges cut the floor to pieces. */
    if (!reading->ink.walls.bits || !(reading->ink.is_clean || fills_box(reading)) ||
        reading->guess.share > WHOLE_SHARE)
        return true;
    if (!grid_copy(&walls, &reading->ink.walls, reading->error))
        return false;
    crop_close_beyond(&walls, near);
    struct outline woven = *outline;
    /* An arrow at a door is smaller than any piece of the outer wall. */
    bool ok =
        grid_copy(&large, &walls, reading->error) &&
        set_drop_small(&large, (double)outline->corridor * outline->corridor / 2, reading->error);
    if (ok)
        woven.box = set_bounds(&large, true);
    set_invert(&walls);
    ok = ok && weave_read(maze, &walls, &woven, reading->error);
    if (ok && maze->lattice.grid.bits) {
        *outline = woven;
        outline->is_rough = false;
        crop_close_beyond(&walls, woven.box);
        set_add(&maze->pixels.grid, &walls);
    }
    grid_destroy(&walls);
    grid_destroy(&large);
    return ok;
}

/* Looks for a lattice, from the most exact kind to the least, and leaves the floor that fits it. */
static bool finish_floor(const struct network_reading *reading, struct picture_maze *maze,
                         struct outline *outline)
{
    struct maze *pixels = &maze->pixels, *lattice = &maze->lattice;
    const struct ink *ink = &reading->ink;
    struct rectangle box = outline->box;
    struct error *error = reading->error;
    int smallest_tile = (int)(reading->seen.pitch / view_scale(reading->seen.view) / TILE_PARTS);
    bool ok = find_weave(reading, maze, outline);
    if (ok && !lattice->grid.bits && ink->is_complete) {
        ok = lattice_of_rooms(lattice, pixels, box, error);
        if (ok && !lattice->grid.bits)
            ok = lattice_of_blocks(lattice, pixels,
                                   pixels->grid.terrain ? &pixels->grid : &ink->walls, box, error);
    }
    if (!ok || lattice->grid.bits || floor_is_given(reading->page->hints))
        return ok;
    /* Ink that the network saw much enlarged is as thick as its own walls, and has no faint cracks.
     */
    bool is_coarse = view_scale(reading->seen.view) > 2 * THICKENING;
    bool are_walls_solid = ink->is_exact || (ink->is_complete && is_coarse);
    ok = are_walls_solid ? close_cracks(&pixels->grid, reading) : use_clear_floor(pixels, reading);
    pixels->corridor = max_int(usual_run(&pixels->grid, box), 1);
    ok = ok &&
         (!fills_box(reading) ||
          lattice_of_tiles(lattice, pixels, reading->page->picture, box, smallest_tile, error)) &&
         (lattice->grid.bits || lattice_of_rooms(lattice, pixels, box, error));
    pixels->corridor += 2 * pixels->narrowing;
    return ok;
}

bool full_floor_make(const struct network_reading *reading, struct picture_maze *maze,
                     struct outline *outline)
{
    const struct view *view = reading->seen.view;
    struct maze *pixels = &maze->pixels;
    struct grid floor = {0};
    bool ok = reading->ink.is_clean ? floor_by_ink(&floor, reading)
                                    : enlarge_floor(&floor, reading, CLEAR);
    ok = ok && picture_maze_begin(maze, reading->page, &floor, reading->error) &&
         view_enlarge_set(reading->seen.view, &reading->seen.inside, &pixels->outside,
                          reading->error);
    grid_destroy(&floor);
    if (!ok)
        return false;
    set_add(&pixels->outside, &pixels->grid);
    set_invert(&pixels->outside);
    *outline = (struct outline){&pixels->grid, &pixels->outside,
                                .box = view_area_to_picture(view, reading->guess.outline.box),
                                .is_rough = true};
    pixels->corridor = max_int(usual_run(&pixels->grid, outline->box), 1);
    outline->corridor =
        max_int(pixels->corridor, (int)(reading->guess.outline.corridor / view_scale(view)));
    for (int i = 0; i < reading->guess.outline.door_count; i++)
        outline_add_door(outline, view_to_picture(view, reading->guess.outline.doors[i]));
    if (!finish_floor(reading, maze, outline))
        return false;
    for (int i = 0; i < outline->door_count; i++)
        set_nearest(&pixels->grid, outline->doors[i], outline->corridor, &outline->doors[i]);
    return true;
}

static void open_way(struct maze *pixels, struct point *at, struct point to)
{
    while (!point_equal(*at, to)) {
        if (abs(to.x - at->x) > abs(to.y - at->y))
            at->x += to.x > at->x ? 1 : -1;
        else
            at->y += to.y > at->y ? 1 : -1;
        grid_set(&pixels->grid, at->x, at->y, true);
        grid_set(&pixels->outside, at->x, at->y, false);
    }
}

/* Whether the ends that were placed at full size are those of the route, and which way round. */
static bool has_ends_of_route(const struct network_reading *reading, const struct maze *pixels,
                              struct point ends[2])
{
    const struct view *view = reading->seen.view;
    if (pixels->starts.count == 0 || pixels->goals.count == 0)
        return false;
    struct point start = pixels->starts.items->at, goal = pixels->goals.items->at;
    struct point from = view_to_picture(view, reading->guess.route.from),
                 to = view_to_picture(view, reading->guess.route.to);
    bool is_reversed = point_distance(goal, from) < point_distance(start, from);
    ends[is_reversed] = start;
    ends[!is_reversed] = goal;
    if (!maze_contains(pixels, start) || !maze_contains(pixels, goal))
        return false;
    return fmax(point_distance(ends[0], from), point_distance(ends[1], to)) * view_scale(view) <=
           reading->seen.pitch / 2;
}

/* A wall beside a mark, or a short free one, can pass for a part of a drawing. So what has the
 * colour of the walls is closed, unless it is grid lines or the like. */
static bool close_inked(const struct network_reading *reading, struct maze *pixels, bool *is_closed)
{
    const struct maze_view *seen = &reading->seen;
    struct grid stray = {0}, large = {0};
    if (!grid_copy(&stray, &seen->inked, reading->error))
        return false;
    set_intersect(&stray, &reading->guess.clear);
    double count = (double)set_count(&stray, seen->box);
    *is_closed =
        count > 0 && count < STRAY_SHARE * (double)set_count(&reading->guess.clear, seen->box);
    bool ok = !*is_closed || (set_grow(&stray, 1, reading->error) &&
                              view_enlarge_set(seen->view, &stray, &large, reading->error));
    if (ok && *is_closed)
        set_remove(&pixels->grid, &large);
    grid_destroy(&stray);
    grid_destroy(&large);
    return ok;
}

bool full_floor_open_route(const struct network_reading *reading, struct picture_maze *maze,
                           bool *are_parted)
{
    const struct route *route = &reading->guess.route;
    struct maze *pixels = &maze->pixels;
    struct point ends[2];
    bool is_closed = false;
    if (maze->lattice.grid.bits || floor_is_given(reading->page->hints))
        return true;
    if (reading->guess.worst * CERTAIN <= INK_CHANCE || !has_ends_of_route(reading, pixels, ends))
        return true;
    if (!close_inked(reading, pixels, &is_closed))
        return false;
    if (!is_closed && !*are_parted)
        return true;
    struct point at = ends[0];
    grid_set(&pixels->grid, at.x, at.y, true);
    for (size_t i = 0; i < route->count; i++)
        open_way(pixels, &at, view_to_picture(reading->seen.view, route->nodes[i]));
    open_way(pixels, &at, ends[1]);
    *are_parted = false;
    return true;
}
