#include "recognise/readers.h"

#include "base/memory.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/exact/two_tones.h"
#include "recognise/lattice/lattice.h"
#include "recognise/open_map.h"
#include "recognise/outline.h"

enum {
    LONGEST_MARK = 8,  /* In corridors. A longer one may be a route, or a wall of another colour. */
    RIM_PARTS = 8,     /* Less than one such part of a box's sides is floor, if walls enclose it. */
    THICKEST_WALL = 8, /* In doors. A thicker one is a margin, which a letter or a line crosses. */

    NARROWEST_DRAWN = 3, /* Pixels. A finer passage has no room for letters or lines. */
    /* In a larger picture the check that the ends are joined would double the time, and one that
     * the network could read is rare. */
    MOST_CHECKED = 8000000,
};

/* A floor, and how its walls stand. */
struct wall_reading {
    struct grid floor;
    struct outline outline;
    enum outer_wall outer_wall;
    bool has_light_walls;
};

/* How many of --from and --to have their first point on the floor, and how many have it on a wall.
 */
static int count_points(const struct page *page, const struct grid *floor, bool on_floor)
{
    int count = 0;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        count += places->count > 0 && places->items->kind != PLACE_SPOT &&
                 set_holds(floor, places->items->point) == on_floor;
    }
    return count;
}

/* Nothing joins a frame. The margin round a maze of the other tone is joined at that maze's doors.
 */
static bool may_be_frame(const struct outline *outline, const struct two_tones *tones,
                         const struct page *page)
{
    bool is_margin = outline->thickness > THICKEST_WALL * outline->door_width;
    if (outline->door_count > 0 && is_margin && !floor_is_given(page->hints))
        return true;
    if (outline->door_count == 2 && tones->marks.count == 2)
        return false;
    bool is_tone_known = outline->door_count > 0 || floor_is_given(page->hints) ||
                         count_points(page, outline->floor, true) == 2;
    if (is_tone_known)
        return outline->branches == 0;
    if (count_points(page, outline->floor, false) > 0 && tones->marks.count == 0)
        return true;
    return tones->marks.count > 0 ? outline->branches <= 2 : outline->branching_sides < 4;
}

static void read_walls(struct wall_reading *reading, const struct two_tones *tones,
                       const struct page *page, struct rectangle area)
{
    struct grid *floor = &reading->floor;
    if (tones->marks.count > 0)
        set_add(floor, &tones->marks.pixels);
    if (page->named.floor.bits)
        set_add(floor, &page->named.floor);
    if (!box_holds(area, grid_area(floor))) { /* What lies beyond the area is no wall. */
        set_invert(floor);
        crop_close_beyond(floor, area);
        set_invert(floor);
    }
    reading->outline = (struct outline){.floor = floor, .box = set_bounds(floor, false)};
    reading->outer_wall = outline_read_box(&reading->outline);
    bool is_other_tone = !floor_is_given(page->hints) && count_points(page, floor, false) == 2;
    /* What reaches the rim of an area that was cut round a maze is the page. */
    bool is_page = !box_holds(area, box_overlap(box_grown(reading->outline.box, 1), page->area));
    if (is_other_tone || is_page || may_be_frame(&reading->outline, tones, page))
        reading->outer_wall = OUTER_WALL_NONE;
}

/* The floor round the first mark. */
struct marked_region {
    struct rectangle box;
    bool has_both_marks;
    bool is_enclosed; /* It is no way round the outside. */
};

/* A way round the outside runs along the edge of the area, or on a whole page along a frame. */
static bool find_marked_region(struct marked_region *found, const struct grid *floor,
                               const struct blobs *marks, struct rectangle area,
                               bool may_have_frame, struct error *error)
{
    struct grid within = {0}, region = {0};
    struct component part = {0};
    bool ok = grid_copy(&within, floor, error);
    if (ok)
        crop_close_beyond(&within, area);
    if ((ok = ok && component_copy(&region, &within, marks->items[0].pixel, &part, error))) {
        struct rectangle rim = may_have_frame ? part.box : area;
        int64_t on_rim = part.size - set_count(&region, box_grown(rim, -1));
        *found = (struct marked_region){part.box, set_holds(&region, marks->items[1].pixel),
                                        RIM_PARTS * on_rim < box_rim_length(rim)};
    }
    grid_destroy(&within);
    grid_destroy(&region);
    return ok;
}

/* With an outline of any other shape, two marks leave no doubt if one tone joins them, and the
 * other does not, or lies all round it. */
static bool choose_by_marks(struct wall_reading readings[2], const struct two_tones *tones,
                            const struct page *page, struct rectangle area, struct error *error)
{
    struct marked_region regions[2];
    for (int i = DARK; i <= LIGHT; i++)
        if (!find_marked_region(&regions[i], &readings[i].floor, &tones->marks, area,
                                box_holds(area, page->area), error))
            return false;
    for (int i = DARK; i <= LIGHT; i++) {
        struct marked_region own = regions[i], other = regions[!i];
        bool is_within_other = other.is_enclosed && box_holds(other.box, box_grown(own.box, 1));

        if (own.has_both_marks && own.is_enclosed && (!other.has_both_marks || is_within_other)) {
            readings[i].outer_wall = OUTER_WALL_WHOLE;
            readings[i].outline = (struct outline){.box = area};
        }
    }
    return true;
}

/* What is uneven in a dark floor, away from the noise at the edges, may be the real walls. */
static bool check_dark_floor(struct wall_reading *reading, struct two_tones *tones,
                             struct error *error)
{
    struct grid far = {0};
    bool ok = grid_copy(&far, &reading->floor, error) && set_erode(&far, NOISE_REACH, error);
    if (ok)
        set_intersect(&far, &tones->uneven_dark);
    if (ok && set_count(&far, grid_area(&far)) > 0)
        reading->outer_wall = OUTER_WALL_NONE;
    grid_destroy(&far);
    return ok;
}

/* The walls of a maze are a kind of maze too, so the tone of the outer wall decides. */
static bool choose_walls(struct wall_reading *best, struct two_tones *tones,
                         const struct page *page, struct rectangle area, struct error *error)
{
    struct wall_reading readings[2] = {{.floor = tones->light}, {.has_light_walls = true}};
    struct wall_reading *dark = &readings[DARK], *light = &readings[LIGHT];
    tones->light = (struct grid){0};
    read_walls(dark, tones, page, area);
    bool is_settled = dark->outer_wall == OUTER_WALL_WHOLE;
    bool ok = is_settled || set_complement(&light->floor, &dark->floor, error);
    if (ok && !is_settled)
        read_walls(light, tones, page, area);
    if (ok && tones->marks.count == 2 && dark->outer_wall == OUTER_WALL_NONE &&
        light->outer_wall != OUTER_WALL_WHOLE)
        ok = choose_by_marks(readings, tones, page, area, error);
    bool is_light = light->outer_wall == OUTER_WALL_WHOLE;
    *best = readings[is_light];
    best->outline.floor = &best->floor;
    grid_destroy(&readings[!is_light].floor);
    return ok && (!is_light || !tones->uneven_dark.bits || check_dark_floor(best, tones, error));
}

static bool close_outside(struct maze *pixels, struct rectangle box, struct error *error)
{
    if (box_holds(box, grid_area(&pixels->grid)))
        return true;
    if (!grid_create_like(&pixels->outside, &pixels->grid, error))
        return false;
    grid_fill(&pixels->outside, box, true);
    set_intersect(&pixels->grid, &pixels->outside);
    set_invert(&pixels->outside);
    return true;
}

/* A door or a mark. */
struct candidate {
    struct point at;
    const char *what;
    int lead; /* Higher is likelier to be the start. */
};

struct candidates {
    struct candidate items[2 + MAX_DOORS];
    int count;
};

static int lead_of(uint32_t colour)
{
    return colours_share_a_hue(colour, 0x20c040) - colours_share_a_hue(colour, 0xff0000);
}

/* A mark that is wider than a passage may cover a wall. */
static bool is_plain_mark(const struct blob *mark, const struct outline *outline)
{
    if (!rectangle_holds(box_grown(outline->box, outline->corridor), mark->pixel))
        return false;
    if (!rectangle_holds(outline->box, mark->pixel) && outline->door_count == 0)
        return false;
    return box_short_side(mark->box) <= outline->corridor &&
           box_long_side(mark->box) <= LONGEST_MARK * outline->corridor;
}

/* Two marks, or else the marks and the other doors. Returns false if a mark is in doubt. */
static bool list_candidates(struct candidates *list, const struct blobs *marks,
                            const struct outline *outline)
{
    const struct blob *mark = marks->items;
    for (; mark < marks->items + marks->count; mark++) {
        if (!is_plain_mark(mark, outline))
            return false;
        list->items[list->count++] =
            (struct candidate){mark->pixel, "the mark", lead_of(mark->colour)};
    }
    for (int i = 0; marks->count < 2 && i < outline->door_count; i++)
        if (marks->count == 0 ||
            !rectangle_holds(box_grown(marks->items->box, outline->corridor), outline->doors[i]))
            list->items[list->count++] = (struct candidate){outline->doors[i], "the door", 0};
    return true;
}

/* With one end given, the other is the candidate that is not near it. */
static struct found_ends choose_ends(struct candidates *list, const struct outline *outline,
                                     const struct places given[2])
{
    struct found_ends found = {0};
    if (list->count == 0 || list->count > 2)
        return found;
    bool is_reversed =
        list->count == 1 ? given[START].count > 0 : list->items[1].lead > list->items[0].lead;
    for (enum end_role role = START; role <= GOAL; role++) {
        if (given[role].count == 0 || given[!role].count > 0)
            continue;
        struct point at = outline_place(outline, given[role].items[0]);
        for (int i = 0; i < list->count; i++)
            if (point_distance(list->items[i].at, at) < 2 * outline->corridor)
                is_reversed = i != (int)role;
    }
    for (int i = 0; i < list->count; i++) {
        found.at[i != is_reversed] = list->items[i].at;
        found.what[i != is_reversed] = list->items[i].what;
    }
    return found;
}

/* Lines or letters in the walls' tone may be what parts the ends. With no outer wall, only a route
 * shows that the right tone was taken. */
static bool check_ends(const struct wall_reading *reading, bool is_soft, const struct page *page,
                       const struct picture_maze *maze, bool *is_sure, struct error *error)
{
    const struct hints *hints = page->hints;
    const struct maze *pixels = &maze->pixels;
    bool may_be_drawn_on = (pixels->corridor >= NARROWEST_DRAWN || is_soft) &&
                           box_area(reading->outline.box) <= MOST_CHECKED;
    bool is_broken = reading->outer_wall == OUTER_WALL_BROKEN, are_parted = false;
    *is_sure = (pixels->starts.count > 0 || !hints->needs_start) &&
               (pixels->goals.count > 0 || !hints->needs_goal);
    /* Where no ends are needed, none show that a page's margin was taken for the outer wall. */
    bool may_be_margin = reading->outline.thickness > THICKEST_WALL * pixels->corridor &&
                         pixels->starts.count + pixels->goals.count == 0;
    if ((is_broken || may_be_margin) && !floor_is_given(hints))
        *is_sure = pixels->starts.count > 0 && pixels->goals.count > 0;
    if (floor_is_given(hints) || hints->names.count > 0 || maze->lattice.tunnels.count > 0)
        return true;
    if ((is_broken || may_be_drawn_on) && !picture_maze_parts_ends(maze, &are_parted, error))
        return false;
    *is_sure = *is_sure && !are_parted && !(may_be_drawn_on && picture_maze_has_end_on_wall(maze));
    return true;
}

/* Soft edges move the sides of a block by a pixel, so it is then looked for as a tile. */
static bool find_blocks(struct picture_maze *maze, const struct two_tones *tones,
                        const struct page *page, struct rectangle box, struct error *error)
{
    struct maze *pixels = &maze->pixels;
    if (!lattice_of_blocks(&maze->lattice, pixels, &pixels->grid, box, error))
        return false;
    return maze->lattice.grid.bits || !tones->is_soft ||
           lattice_of_tiles(&maze->lattice, pixels, page->picture, box, pixels->corridor / 2,
                            error);
}

static bool make_maze(struct wall_reading *reading, const struct two_tones *tones,
                      const struct page *page, const struct view *view, struct picture_maze *maze,
                      struct error *error)
{
    struct outline outline = reading->outline;
    struct maze *pixels = &maze->pixels;
    struct candidates list = {0};
    bool is_sure;
    if ((outline.corridor = usual_run(outline.floor, outline.box)) == 0 ||
        !list_candidates(&list, &tones->marks, &outline))
        return true;
    if (!floor_is_given(page->hints) && tones->threshold != NO_THRESHOLD)
        note_threshold(&maze->notes, tones->threshold, reading->has_light_walls);
    else if (!floor_is_given(page->hints))
        notes_add(&maze->notes, NOTE_VERBOSE, "", "took the %s parts for the walls",
                  reading->has_light_walls ? "light" : "dark");
    if (!weave_read(maze, &reading->floor, &outline, error) ||
        !picture_maze_begin(maze, page, &reading->floor, error) ||
        !close_outside(pixels, outline.box, error))
        return false;
    outline.floor = &pixels->grid;
    outline.outside = &pixels->outside;
    pixels->corridor = outline.corridor;
    for (int i = 0; i < list.count; i++)
        picture_maze_add_clue(maze, list.items[i].at);
    if (view && list.count == 2 && list.items[0].lead == list.items[1].lead)
        list.items[0].lead +=
            view_start_lead(view, view_from_picture(view, list.items[0].at),
                            view_from_picture(view, list.items[1].at), tones->marks.count > 0);
    struct found_ends found = choose_ends(&list, &outline, page->named.places);
    if (!picture_maze_add_ends(maze, page, &outline, &found, error) ||
        !check_ends(reading, tones->is_soft, page, maze, &is_sure, error))
        return false;
    if (!is_sure) {
        picture_maze_destroy(maze);
        *maze = (struct picture_maze){.area = page->area};
        return true;
    }
    if (!maze->lattice.grid.bits && !lattice_of_rooms(&maze->lattice, pixels, outline.box, error))
        return false;
    return maze->lattice.grid.bits || pixels->corridor == 1 ||
           find_blocks(maze, tones, page, view ? outline.box : page->area, error);
}

/* What the rim of an area cuts through may be a piece of the clip art beside the maze. */
static bool has_cut_mark(const struct blobs *marks, struct rectangle area, const struct page *page)
{
    for (const struct blob *mark = marks->items; mark < END_OF(marks->items, marks->count); mark++)
        if (!box_holds(area, box_overlap(box_grown(mark->box, 1), page->area)))
            return true;
    return false;
}

bool exact_read(const struct page *page, struct rectangle area, const struct view *view,
                struct picture_maze *maze, struct error *error)
{
    struct two_tones tones;
    struct wall_reading reading = {0};
    bool ok = two_tones_find(&tones, page, area, error);
    if (ok && floor_is_given(page->hints)) {
        if ((ok = given_floor_create(&reading.floor, page, error)))
            read_walls(&reading, &tones, page, area);
    } else if (ok && tones.light.bits && !has_cut_mark(&tones.marks, area, page)) {
        ok = choose_walls(&reading, &tones, page, area, error);
    }
    ok = ok && (reading.outer_wall == OUTER_WALL_NONE ||
                make_maze(&reading, &tones, page, view, maze, error));
    grid_destroy(&reading.floor);
    two_tones_destroy(&tones);
    return ok;
}
