/* Where the colours of the picture show the walls, those are exact to the pixel, and the network
 * only says where the outside begins. Elsewhere its own floor is enlarged. */
#include "recognise/learned/full_floor.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/lattice/lattice.h"
#include "recognise/open_map.h"
#include "recognise/outline.h"
#include "recognise/plane.h"

/* The walls of a maze at full size, by the colours that the network's walls have. */

enum {
    SAMPLES = 20000,
    FLAT_DIFFERENCE = 14 * 14, /* What compression and a scanner's noise do to a flat colour. */
    MARK_HEAT = CERTAIN / 4,
    BLEND_DISTANCE = 16, /* Levels. A colour cell is half as wide. */
    INK_REACH = 3,       /* Pixels of the view. The network's walls are thicker than the ink. */
};

static const double FLAT_SHARE = 0.6;  /* Of the floor. In a photograph, less has one colour. */
static const double CRISP_SHARE = 0.9; /* Of a maze, in just two colours. Soft edges take more. */

/* Of the way from the floor's colour to the walls'. A thin line may never reach the second. In a
 * soft picture, ruled lines go nearly as far. */
static const double INK_CONTRAST = 0.25, SOFT_INK_CONTRAST = 0.45, NOISE = 0.1;

/* A colour that has this share of its samples on clear floor is a mark's, or a drawn route's. */
static const double FLOOR_COLOUR_SHARE = 0.25;

/* Of the clear floor. Grid lines and a watermark leave more ink there. */
static const double MOST_STRAY_INK = 0.004;

static const double MOST_MISSED = 0.1; /* Squares of a pitch that are wall, but have no ink. */

/* Samples of the picture's own pixels, by colour_cell(). */
struct colour_counts {
    int on_floor[COLOUR_CELLS], on_walls[COLOUR_CELLS];
    uint32_t examples[COLOUR_CELLS];
    uint8_t is_ink[COLOUR_CELLS];
    int exact[COLOUR_CELLS]; /* Those that had just the colour of the one before. */
    int floor_total, total;
};

static void count_colours(struct colour_counts *counts, const struct maze_view *maze,
                          const struct image *picture)
{
    struct rectangle box = view_area_to_picture(maze->view, maze->box);
    int64_t pixels = box_area(box);
    int longest = (int)(2 * pixels / SAMPLES), steps = 0;
    for (int64_t i = 0; i < pixels; i += 1 + sampled_line(steps++, -1, longest)) {
        struct point pixel = {box.x + (int)(i % box.width), box.y + (int)(i / box.width)};
        struct point at = view_from_picture(maze->view, pixel);
        if (!set_holds(&maze->inside, at))
            continue;
        uint32_t colour = image_colour(picture, pixel.x, pixel.y);
        int cell = colour_cell(colour), chance = floor_chance(maze, at);
        counts->on_floor[cell] += chance >= CLEAR;
        counts->on_walls[cell] += chance < LIKELY;
        counts->exact[cell] += counts->examples[cell] == colour;
        counts->examples[cell] = colour;
        counts->floor_total += chance >= CLEAR;
        counts->total++;
    }
}

static int commonest_floor(const struct colour_counts *counts)
{
    int best = 0;
    for (int cell = 0; cell < COLOUR_CELLS; cell++)
        best = counts->on_floor[cell] > counts->on_floor[best] ? cell : best;
    return best;
}

static bool is_floor_colour(const struct colour_counts *counts, int cell)
{
    return counts->on_floor[cell] >
           FLOOR_COLOUR_SHARE * (counts->on_floor[cell] + counts->on_walls[cell]) + 1;
}

/* The commonest, but blurred edges and the paper beside thin walls count for less. */
static int usual_wall(const struct colour_counts *counts, uint32_t floor)
{
    double most = -1;
    int best = 0;
    for (int cell = 0; cell < COLOUR_CELLS; cell++) {
        if (counts->on_walls[cell] == 0)
            continue;
        double weight =
            counts->on_walls[cell] * sqrt(colour_difference(counts->examples[cell], floor));
        if (weight > most && !is_floor_colour(counts, cell)) {
            most = weight;
            best = cell;
        }
    }
    return best;
}

/* Noise does no harm while the walls are far beyond it. */
static bool is_flat(const struct colour_counts *counts, uint32_t floor, uint32_t wall)
{
    int most = max_int(FLAT_DIFFERENCE, (int)(NOISE * NOISE * colour_difference(wall, floor)));
    int flat = 0;
    for (int cell = 0; cell < COLOUR_CELLS; cell++)
        if (counts->on_floor[cell] > 0 && colour_difference(counts->examples[cell], floor) <= most)
            flat += counts->on_floor[cell];
    return flat >= FLAT_SHARE * counts->floor_total;
}

/* One thin wall has a blend of wall and floor, although the network may take it for floor. */
static bool is_wall_colour(const struct colour_counts *counts, int cell, uint32_t floor,
                           uint32_t wall)
{
    if (distance_from_blend(cell_colour(cell), wall, floor) > BLEND_DISTANCE)
        return counts->on_walls[cell] > 0 && !is_floor_colour(counts, cell);
    return counts->on_floor[cell] <= MOST_STRAY_INK * counts->floor_total ||
           !is_floor_colour(counts, cell);
}

/* Returns how many samples of the floor that makes ink. */
static int mark_ink(struct colour_counts *counts, uint32_t floor, uint32_t wall, double contrast)
{
    int least = (int)(contrast * contrast * colour_difference(wall, floor)), stray = 0;
    for (int cell = 0; cell < COLOUR_CELLS; cell++) {
        counts->is_ink[cell] =
            colour_difference(cell_colour(cell), floor) > max_int(least, FLAT_DIFFERENCE) &&
            is_wall_colour(counts, cell, floor, wall);
        stray += counts->is_ink[cell] * counts->on_floor[cell];
    }
    return stray;
}

/* Fills in `is_ink`, and says whether that tells wall from floor. */
static bool choose_ink(struct colour_counts *counts, bool *is_crisp)
{
    int floor_cell = commonest_floor(counts);
    uint32_t floor = counts->examples[floor_cell];
    int wall_cell = usual_wall(counts, floor);
    uint32_t wall = counts->examples[wall_cell];
    if (!is_flat(counts, floor, wall))
        return false;
    *is_crisp = counts->exact[floor_cell] + counts->exact[wall_cell] >= CRISP_SHARE * counts->total;
    if (mark_ink(counts, floor, wall, INK_CONTRAST) > MOST_STRAY_INK * counts->floor_total &&
        !*is_crisp)
        mark_ink(counts, floor, wall, SOFT_INK_CONTRAST);
    return counts->is_ink[wall_cell];
}

static bool select_by_colour(struct ink *ink, const struct maze_view *maze, const struct page *page,
                             struct error *error)
{
    struct rectangle box = view_area_to_picture(maze->view, maze->box);
    struct plane plane = {0};
    struct colour_counts *counts = allocate(1, sizeof *counts, error);
    bool ok = counts != NULL;
    if (ok)
        count_colours(counts, maze, page->picture);
    if (ok && choose_ink(counts, &ink->is_exact))
        ok = plane_look_up(&plane, page->picture, box, counts->is_ink, page->hints->threads,
                           error) &&
             plane_select_range(&plane, 1, 1, &ink->walls, error);
    if (ink->walls.bits)
        crop_close_beyond(&ink->walls, box);
    if (ink->walls.bits && page->named.floor.bits)
        set_remove(&ink->walls, &page->named.floor);
    plane_destroy(&plane);
    free(counts);
    return ok;
}

static bool clear_floor(struct ink *ink, const struct maze_view *maze, const struct hints *hints,
                        struct error *error)
{
    struct rectangle box = view_area_to_picture(maze->view, maze->box);
    struct grid floor = {0};
    bool is_given = floor_is_given(hints);
    bool ok = grid_create_like(&floor, &ink->walls, error) &&
              view_enlarge(maze->view, maze->floor, maze->box, CLEAR, &floor, error);

    /* The network's edges are not exact. */
    if (ok && !is_given &&
        (ok = set_erode(&floor, (int)ceil(0.5 / view_scale(maze->view)), error))) {
        double all = (double)set_count(&floor, box);
        set_intersect(&floor, &ink->walls);
        ink->is_clean = (double)set_count(&floor, box) <= MOST_STRAY_INK * all;
    }
    grid_destroy(&floor);
    return ok;
}

static bool select_given(struct ink *ink, const struct page *page, struct error *error)
{
    if (!given_floor_create(&ink->walls, page, error))
        return false;
    set_invert(&ink->walls);
    return true;
}

/* Near an end, ink that the network takes for floor is a mark's, unless the picture is crisp and
 * the mark has another colour. Far from all ink, it need have no doubt. `reduced` are the walls in
 * the view, and are lost. */
static bool add_evidence(struct ink *ink, struct maze_view *maze, struct grid *reduced,
                         struct error *error)
{
    struct grid open = {0}, missed = {0}, near = {0};
    int reach = max_int(INK_REACH, (int)(maze->pitch / 5));
    bool ok = set_grown(&near, reduced, reach, error) && grid_copy(&open, &maze->inside, error) &&
              set_erode(&open, reach, error) && maze_view_select(maze, UNLIKELY, &missed, error) &&
              grid_copy(&maze->solid, reduced, error);
    if (ok) {
        set_remove(&maze->blank, reduced);
        set_add(&maze->inked, reduced);
        for (const struct peak *peak = maze->peaks; peak < maze->peaks + maze->peak_count; peak++)
            if (peak->heat >= MARK_HEAT && !(peak->is_coloured && ink->is_exact))
                grid_fill(reduced, box_overlap(box_around(peak->at, (int)maze->pitch), maze->box),
                          false);
        maze_view_limit(maze, reduced, 0, INK_CHANCE);
        set_remove(&open, &near);
        set_invert(&missed);
        set_intersect(&missed, &open);
        ink->is_complete =
            (double)set_count(&missed, maze->box) <= MOST_MISSED * maze->pitch * maze->pitch;
    }
    grid_destroy(&missed);
    if (ok && ink->is_complete && (ok = maze_view_select(maze, LIKELY, &missed, error))) {
        set_intersect(&open, &missed);
        maze_view_limit(maze, &open, CLEAR, CERTAIN);
    }
    grid_destroy(&open);
    grid_destroy(&missed);
    grid_destroy(&near);
    return ok;
}

bool ink_find(struct ink *ink, struct maze_view *maze, const struct page *page, struct error *error)
{
    bool is_given = floor_is_given(page->hints);
    struct grid reduced = {0};
    *ink = (struct ink){.is_clean = is_given};
    bool ok = is_given ? select_given(ink, page, error) : select_by_colour(ink, maze, page, error);
    ok = ok && (!ink->walls.bits || clear_floor(ink, maze, page->hints, error));
    if (ok && ink->is_clean)
        ok = view_reduce(maze->view, &ink->walls, &reduced, error) &&
             add_evidence(ink, maze, &reduced, error);
    ink->is_complete |= is_given;
    ink->is_exact = is_given || (ink->is_exact && ink->is_complete);
    grid_destroy(&reduced);
    return ok;
}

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
