#include "recognise/ink.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/crop.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/open_map.h"
#include "recognise/plane.h"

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
