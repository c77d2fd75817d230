#include "recognise/exact_reader.h"

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/crop.h"
#include "grid/sets.h"
#include "recognise/blobs.h"
#include "recognise/hue.h"
#include "recognise/lattice.h"
#include "recognise/morphology.h"
#include "recognise/open_map.h"
#include "recognise/plane.h"
#include "recognise/run_length.h"
#include "recognise/weave.h"

enum {
    MARKS_PERCENT = 15, /* Of a crisp picture: two cells of the smallest maze, and some to spare. */
    LONGEST_MARK = 3, /* In corridors. A longer one may be a route, or a wall of another colour. */
    RIM_PARTS = 8,    /* Less than one such part of a box's sides is floor, if walls enclose it. */
    TONE_NOISE = 8,   /* Levels. An editor or a filter may leave a flat tone so uneven. */
    SMALL_MAZE = 8,   /* In corridors across. */
    NARROWEST_DRAWN = 3, /* Pixels. A finer passage has no room for letters or lines. */
    /* In a larger picture the check that the ends are joined would double the time, and one that
     * the network could read is rare. */
    MOST_CHECKED = 8000000,
};

enum pixel_kind { DARK, LIGHT, MARK, BLEND /* Of the two tones, as on a soft edge. */ };

/* A picture of two tones and two marks at most. */
struct tones {
    uint32_t colours[2];
    bool has_marks, has_blends;
    struct blobs marks;
    struct grid floor; /* All but the dark tone. Empty if the picture is not crisp. */
};

static bool is_same_tone(uint32_t a, uint32_t b)
{
    return colour_distance(a, b) <= TONE_NOISE;
}

static int kind_of(uint32_t colour, const void *context)
{
    const uint32_t *tones = context;
    if (is_same_tone(colour, tones[DARK]))
        return DARK;
    if (is_same_tone(colour, tones[LIGHT]))
        return LIGHT;
    int span = colour_luma(tones[LIGHT]) - colour_luma(tones[DARK]),
        rise = colour_luma(colour) - colour_luma(tones[DARK]);
    bool is_between =
        rise > 0 && rise < span &&
        is_same_tone(colour, colour_mix(tones[DARK], tones[LIGHT], OPAQUE * rise / span));
    return is_between ? BLEND : MARK;
}

/* Finds the two commonest tones, and says whether they are nearly all of the picture. */
static bool find_tones(struct tones *tones, const struct page *page)
{
    const struct image *picture = page->picture;
    struct plane indexes = plane_of_bytes(NULL, 0, 0);
    uint64_t counts[LEVELS] = {1, 1}, sizes[BLEND + 1] = {0};
    uint32_t colours[2];
    indexes.image = *picture;
    if (picture->colours > 2)
        plane_count_area(&indexes, page->area, page->area.height, counts);
    for (int tone = 0; tone < 2; tone++) {
        int commonest = 0;
        for (int i = 1; i < picture->colours; i++)
            commonest = counts[i] > counts[commonest] ? i : commonest;
        colours[tone] = picture->palette[commonest];
        for (int i = 0; i < picture->colours; i++) {
            if (is_same_tone(picture->palette[i], colours[tone])) {
                sizes[tone] += counts[i];
                counts[i] = 0;
            }
        }
    }
    bool is_first_light = colour_luma(colours[0]) > colour_luma(colours[1]);
    *tones = (struct tones){.colours = {colours[is_first_light], colours[!is_first_light]}};
    for (int i = 0; i < picture->colours; i++)
        sizes[kind_of(picture->palette[i], tones->colours)] += counts[i];
    tones->has_marks = sizes[MARK] > 0;
    tones->has_blends = sizes[BLEND] > 0;
    return sizes[1] > 0 && (page->named.floor.bits ||
                            100 * sizes[MARK] <= MARKS_PERCENT * (uint64_t)box_area(page->area));
}

/* A colour that an option names is no mark. */
static bool find_marks(struct blobs *marks, const struct plane *kinds, const struct page *page,
                       struct error *error)
{
    if (!plane_select_range(kinds, MARK, MARK, &marks->pixels, error))
        return false;
    crop_close_beyond(&marks->pixels, page->area);
    if (page->named.floor.bits)
        set_remove(&marks->pixels, &page->named.floor);
    if (page->named.walls.bits && !page->hints->invert)
        set_remove(&marks->pixels, &page->named.walls);
    if (!blobs_list(marks, page->picture, 0, error))
        return false;
    if (marks->count > 2 && marks->count < MAX_BLOBS)
        blobs_drop_specks(marks);
    return true;
}

/* Soft edges count as dark. A blend that lies anywhere else is a faint wall or a grid line. */
static bool check_blends(struct tones *tones, const struct plane *kinds, const struct page *page,
                         struct error *error)
{
    struct grid blends = {0}, near = {0};
    bool ok = plane_select_range(kinds, BLEND, BLEND, &blends, error) &&
              set_complement(&near, &tones->floor, error);
    if (ok) {
        set_remove(&near, &blends);
        if (page->named.floor.bits)
            set_remove(&blends, &page->named.floor);
        ok = set_grow(&near, 1, error);
        set_remove(&blends, &near);
    }
    if (ok && set_count(&blends, page->area) > 0)
        grid_destroy(&tones->floor);
    grid_destroy(&blends);
    grid_destroy(&near);
    return ok;
}

static bool read_tones(struct tones *tones, const struct page *page, struct error *error)
{
    struct plane kinds;
    if (page->picture->depth == DEPTH_RGB || !find_tones(tones, page))
        return true;
    if (!plane_measure(&kinds, page->picture, kind_of, tones->colours, error) ||
        (tones->has_marks && !find_marks(&tones->marks, &kinds, page, error)))
        return false;
    if (tones->marks.count > 2) {
        tones->marks.count = 0;
        return true;
    }
    if (floor_is_given(page->hints))
        return true;
    return plane_select_range(&kinds, LIGHT, MARK, &tones->floor, error) &&
           (!tones->has_blends || check_blends(tones, &kinds, page, error));
}

/* A floor, and how its walls stand. */
struct wall_reading {
    struct grid floor;
    struct outline outline;
    enum outer_wall outer_wall;
    bool has_light_walls;
};

static bool are_points_on_walls(const struct page *page, const struct grid *floor)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        if (places->count == 0 || places->items->kind != PLACE_POINT ||
            set_holds(floor, places->items->point))
            return false;
    }
    return true;
}

/* Nothing joins a frame. The margin round a maze of the other tone is joined at that maze's doors.
 */
static bool may_be_frame(const struct outline *outline, const struct tones *tones,
                         const struct page *page)
{
    if (outline->door_count == 2 && tones->marks.count == 2)
        return false;
    bool is_tone_known = outline->door_count > 0 || floor_is_given(page->hints) ||
                         (page->hints->from.count > 0 && page->hints->to.count > 0);
    if (is_tone_known)
        return outline->branches == 0;
    return tones->marks.count > 0 ? outline->branches <= 2 : outline->branching_sides < 4;
}

static void read_walls(struct wall_reading *reading, const struct tones *tones,
                       const struct page *page)
{
    struct grid *floor = &reading->floor;
    if (tones->marks.count > 0)
        set_add(floor, &tones->marks.pixels);
    if (page->named.floor.bits)
        set_add(floor, &page->named.floor);
    if (!box_holds(page->area, grid_area(floor))) { /* What --crop leaves out is no wall. */
        set_invert(floor);
        crop_close_beyond(floor, page->area);
        set_invert(floor);
    }
    reading->outline = (struct outline){.floor = floor, .box = set_bounds(floor, false)};
    reading->outer_wall = outline_read_box(&reading->outline);
    bool is_other_tone = !floor_is_given(page->hints) && are_points_on_walls(page, floor);
    if (is_other_tone || may_be_frame(&reading->outline, tones, page))
        reading->outer_wall = OUTER_WALL_NONE;
}

/* Whether the floor joins the two marks, and how: a way round the outside runs along the sides of
 * its own bounding box. */
static bool joins_marks(const struct grid *floor, const struct blobs *marks, bool *is_joined,
                        bool *is_within, struct error *error)
{
    struct grid region = {0};
    struct component part;
    bool ok = component_copy(&region, floor, marks->items[0].pixel, &part, error);
    *is_joined = ok && set_holds(&region, marks->items[1].pixel);
    *is_within =
        *is_joined && RIM_PARTS * (part.size - set_count(&region, box_grown(part.box, -1))) <
                          box_rim_length(part.box);
    grid_destroy(&region);
    return ok;
}

/* With walls of any other outline, two marks leave no doubt if just one tone joins them. */
static bool choose_by_marks(struct wall_reading readings[2], const struct tones *tones,
                            const struct page *page, struct error *error)
{
    bool is_joined[2], is_within[2];
    for (int i = DARK; i <= LIGHT; i++)
        if (!joins_marks(&readings[i].floor, &tones->marks, &is_joined[i], &is_within[i], error))
            return false;
    for (int i = DARK; i <= LIGHT; i++) {
        if (is_within[i] && !is_joined[!i]) {
            readings[i].outer_wall = OUTER_WALL_WHOLE;
            readings[i].outline = (struct outline){.box = page->area};
        }
    }
    return true;
}

/* The walls of a maze are a kind of maze too, so the tone of the outer wall decides. */
static bool choose_walls(struct wall_reading *best, struct tones *tones, const struct page *page,
                         struct error *error)
{
    struct wall_reading readings[2] = {{.floor = tones->floor}, {.has_light_walls = true}};
    struct wall_reading *dark = &readings[DARK], *light = &readings[LIGHT];
    tones->floor = (struct grid){0};
    read_walls(dark, tones, page);
    bool is_settled = dark->outer_wall == OUTER_WALL_WHOLE &&
                      (dark->outline.door_count > 0 || box_holds(dark->outline.box, page->area));
    bool ok = is_settled || set_complement(&light->floor, &dark->floor, error);
    if (ok && !is_settled)
        read_walls(light, tones, page);
    if (ok && tones->marks.count == 2 && dark->outer_wall == OUTER_WALL_NONE &&
        light->outer_wall != OUTER_WALL_WHOLE)
        ok = choose_by_marks(readings, tones, page, error);
    bool is_outermost =
        dark->outer_wall != OUTER_WALL_WHOLE || box_holds(light->outline.box, dark->outline.box);
    bool is_light = light->outer_wall == OUTER_WALL_WHOLE && is_outermost;
    *best = readings[is_light];
    best->outline.floor = &best->floor;
    grid_destroy(&readings[!is_light].floor);
    return ok;
}

/* A small maze has too few passages for the usual run to be one across. Its doors show better. */
static int find_corridor(const struct outline *outline)
{
    int usual = usual_run(outline->floor, outline->box, true);
    bool is_small = SMALL_MAZE * usual > box_short_side(outline->box);
    if (outline->door_count == 2 && is_small && 3 * outline->door_width < 2 * usual)
        return outline->door_width;
    return usual;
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
static bool check_ends(const struct wall_reading *reading, const struct page *page,
                       const struct picture_maze *maze, bool *is_sure, struct error *error)
{
    const struct hints *hints = page->hints;
    const struct maze *pixels = &maze->pixels;
    bool may_be_drawn_on =
        pixels->corridor >= NARROWEST_DRAWN && box_area(reading->outline.box) <= MOST_CHECKED;
    bool is_broken = reading->outer_wall == OUTER_WALL_BROKEN, are_parted = false;
    *is_sure = (pixels->starts.count > 0 || !hints->needs_start) &&
               (pixels->goals.count > 0 || !hints->needs_goal);
    if (is_broken && !floor_is_given(hints))
        *is_sure = pixels->starts.count > 0 && pixels->goals.count > 0;
    if (floor_is_given(hints) || hints->names.count > 0 || maze->lattice.tunnels.count > 0)
        return true;
    if ((is_broken || may_be_drawn_on) && !picture_maze_parts_ends(maze, &are_parted, error))
        return false;
    *is_sure = *is_sure && !are_parted && !(may_be_drawn_on && picture_maze_has_end_on_wall(maze));
    return true;
}

static void note_tones(struct notes *notes, const struct tones *tones,
                       const struct wall_reading *reading)
{
    int dark = colour_luma(tones->colours[DARK]), light = colour_luma(tones->colours[LIGHT]);
    if (tones->has_marks || dark == light)
        notes_add(notes, NOTE_VERBOSE, "", "took the %s parts for the walls",
                  reading->has_light_walls ? "light" : "dark");
    else
        note_threshold(notes, tones->has_blends ? light - TONE_NOISE : (dark + light + 1) / 2,
                       reading->has_light_walls);
}

static bool make_maze(struct wall_reading *reading, const struct tones *tones,
                      const struct page *page, struct picture_maze *maze, struct error *error)
{
    struct outline outline = reading->outline;
    struct maze *pixels = &maze->pixels;
    struct candidates list = {0};
    bool is_sure;
    if ((outline.corridor = find_corridor(&outline)) == 0 ||
        !list_candidates(&list, &tones->marks, &outline))
        return true;
    if (!floor_is_given(page->hints))
        note_tones(&maze->notes, tones, reading);
    if (!weave_read(maze, &reading->floor, &outline, error) ||
        !picture_maze_begin(maze, page, &reading->floor, error) ||
        !close_outside(pixels, outline.box, error))
        return false;
    outline.floor = &pixels->grid;
    outline.outside = &pixels->outside;
    pixels->corridor = outline.corridor;
    for (int i = 0; i < list.count; i++)
        picture_maze_add_clue(maze, list.items[i].at);
    struct found_ends found = choose_ends(&list, &outline, page->named.places);
    if (!picture_maze_add_ends(maze, page, &outline, &found, error) ||
        !check_ends(reading, page, maze, &is_sure, error))
        return false;
    if (!is_sure) {
        picture_maze_destroy(maze);
        *maze = (struct picture_maze){.area = page->area};
        return true;
    }
    if (!maze->lattice.grid.bits && !lattice_of_rooms(&maze->lattice, pixels, outline.box, error))
        return false;
    return maze->lattice.grid.bits || pixels->corridor == 1 ||
           lattice_of_blocks(&maze->lattice, pixels, &pixels->grid, page->area, error);
}

bool exact_read(const struct page *page, struct picture_maze *maze, struct error *error)
{
    struct tones tones = {0};
    struct wall_reading reading = {0};
    bool ok = read_tones(&tones, page, error);
    if (ok && floor_is_given(page->hints)) {
        if ((ok = given_floor_create(&reading.floor, page, error)))
            read_walls(&reading, &tones, page);
    } else if (ok && tones.floor.bits) {
        ok = choose_walls(&reading, &tones, page, error);
    }
    ok = ok &&
         (reading.outer_wall == OUTER_WALL_NONE || make_maze(&reading, &tones, page, maze, error));
    grid_destroy(&reading.floor);
    grid_destroy(&tones.floor);
    grid_destroy(&tones.marks.pixels);
    return ok;
}
