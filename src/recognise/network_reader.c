#include "recognise/network_reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/crop.h"
#include "grid/sets.h"
#include "recognise/ink.h"
#include "recognise/lattice.h"
#include "recognise/morphology.h"
#include "recognise/route_guess.h"
#include "recognise/run_length.h"
#include "recognise/weave.h"

enum {
    /* In parts of a pitch. */
    OUTSIDE_PARTS = 3, /* How far the network's maze may reach beyond the outer wall. */
    TILE_PARTS = 4,    /* No tile is smaller. */
    CRACK_PARTS = 6,   /* Half the width of a gap between strokes that were meant to meet. */
};

static const double LEAST_TRUST = 0.75, SECOND_TRUST = 0.88;
static const double MOST_HAZE = 0.4; /* With more, the network has found no walls at all. */

static const double LEAST_WALLED = 0.04;
static const double UPRIGHT_SHARE = 0.9;
static const double WHOLE_SHARE = 0.99;
static const double STRAY_SHARE = 0.02;      /* Of the floor. Grid lines take more. */
static const double POCKET_SIZE = 0.12;      /* Squares of a pitch: the eye of a letter has less. */
static const double DOOR_FLOOR_SHARE = 0.05; /* Of the floor: what a door leads to at least. */

/* Pixels of the view by which the network's walls are thicker than the ink, on each side. */
static const double THICKENING = 1;

_Thread_local char last_dbg[1000];
struct reader {
    const struct page *page;
    struct maze_view seen;
    struct ink ink;
    struct grid clear, beyond; /* The clear floor and the outside, in the view. */
    struct outline outline;    /* In the view. */
    struct route_guess guess;
    bool is_second;
    struct error *error;
};

static bool open_named_floor(struct reader *reader)
{
    struct grid named = {0};
    bool ok = view_reduce(reader->seen.view, &reader->page->named.floor, &named, reader->error);
    if (ok) {
        set_intersect(&named, &reader->seen.inside);
        maze_view_limit(&reader->seen, &named, CERTAIN, CERTAIN);
    }
    grid_destroy(&named);
    return ok;
}

/* A gap that leads to only a little floor is no door. */
static bool find_doors(struct reader *reader)
{
    struct grid main = {0};
    struct outline *outline = &reader->outline;
    bool ok = maze_view_select(&reader->seen, LIKELY, &main, reader->error) &&
              set_drop_small(&main, DOOR_FLOOR_SHARE * (double)set_count(&main, outline->box),
                             reader->error);
    if (ok) {
        set_intersect(&main, &reader->clear);
        outline->floor = &main;
        ok = outline_find_doors(outline, &reader->seen.blank, reader->error);
    }
    outline->floor = &reader->clear;
    grid_destroy(&main);
    return ok;
}

static bool make_guess(struct reader *reader)
{
    struct maze_view *seen = &reader->seen;
    if (!open_named_floor(reader) || !ink_find(&reader->ink, seen, reader->page, reader->error) ||
        !maze_view_select(seen, CLEAR, &reader->clear, reader->error) ||
        !set_drop_small(&reader->clear, POCKET_SIZE * seen->pitch * seen->pitch, reader->error) ||
        !set_complement(&reader->beyond, &seen->inside, reader->error))
        return false;
    reader->outline =
        (struct outline){&reader->clear, &reader->beyond, set_bounds(&seen->inside, true),
                         .corridor = (int)(seen->pitch * 2 / 3), .is_rough = true};
    return find_doors(reader) &&
           route_guess_make(&reader->guess, seen, &reader->outline, reader->page, reader->error);
}

/* Creates a set of the picture's size from one of the view's. */
static bool enlarge_set(struct grid *large, const struct grid *set, const struct reader *reader)
{
    const struct view *view = reader->seen.view;
    if (!grid_create(large, reader->page->picture->width, reader->page->picture->height,
                     reader->error))
        return false;
    for (int y = 0; y < set->height; y++) {
        for (int x = 0, end; (x = grid_scan(set, x, y, true)) < set->width; x = end) {
            end = grid_scan(set, x, y, false);
            grid_fill(large, view_area_to_picture(view, box_between(x, y, end, y + 1)), true);
        }
    }
    return true;
}

static bool enlarge_floor(struct grid *floor, const struct reader *reader, int least)
{
    const struct maze_view *seen = &reader->seen;
    return grid_create(floor, reader->page->picture->width, reader->page->picture->height,
                       reader->error) &&
           view_enlarge(seen->view, seen->floor, seen->box, least, floor, reader->error);
}

/* Creates all that is not ink, and is well within the maze or a short walk from likely floor. */
static bool floor_by_ink(struct grid *floor, const struct reader *reader)
{
    struct grid core = {0}, large = {0}, way = {0};
    double reach = reader->seen.pitch / OUTSIDE_PARTS;
    bool ok = grid_copy(&core, &reader->seen.inside, reader->error) &&
              set_erode(&core, (int)reach, reader->error) && enlarge_set(&large, &core, reader) &&
              enlarge_set(&way, &reader->seen.inside, reader) &&
              enlarge_floor(floor, reader, LIKELY);
    if (ok) {
        set_remove(floor, &reader->ink.walls);
        set_remove(&large, &reader->ink.walls);
        set_remove(&way, &reader->ink.walls);
        ok = set_spread(floor, &way, (int)ceil(reach / view_scale(reader->seen.view)),
                        reader->error);
        set_add(floor, &large);
    }
    grid_destroy(&core);
    grid_destroy(&large);
    grid_destroy(&way);
    return ok;
}

/* Closes what is narrow, where the network does not take it for floor. */
static bool close_cracks(struct grid *floor, const struct reader *reader)
{
    struct grid wide = {0}, likely = {0};
    int radius = (int)(reader->seen.pitch / view_scale(reader->seen.view) / CRACK_PARTS);
    bool ok = grid_copy(&wide, floor, reader->error) && set_open(&wide, radius, reader->error) &&
              enlarge_floor(&likely, reader, LIKELY);
    if (ok) {
        set_add(&wide, &likely);
        set_intersect(floor, &wide);
    }
    grid_destroy(&wide);
    grid_destroy(&likely);
    return ok;
}

/* The network's own floor, for a picture whose colours do not show all its walls. */
static bool use_clear_floor(struct maze *pixels, const struct reader *reader)
{
    struct grid clear;
    bool ok = enlarge_floor(&clear, reader, CLEAR);
    if (ok)
        set_intersect(&pixels->grid, &clear);
    pixels->narrowing = (int)lround(THICKENING / view_scale(reader->seen.view));
    grid_destroy(&clear);
    return ok;
}

/* Tiles and weaves stand upright in a rectangle, which spares most photographs the search for them.
 */
static bool fills_box(const struct reader *reader)
{
    struct rectangle box = reader->outline.box;
    return (double)set_count(&reader->seen.inside, box) >= UPRIGHT_SHARE * (double)box_area(box);
}

static bool find_weave(const struct reader *reader, struct picture_maze *maze,
                       struct outline *outline)
{
    struct grid walls = {0};
    struct rectangle near =
        box_overlap(box_grown(outline->box, outline->corridor / 2), reader->page->area);
    /* Bridges cut the floor to pieces. */
    if (!reader->ink.walls.bits || !fills_box(reader) || reader->guess.share > WHOLE_SHARE)
        return true;
    if (!grid_copy(&walls, &reader->ink.walls, reader->error))
        return false;
    crop_close_beyond(&walls, near);
    struct outline woven = *outline;
    woven.box = set_bounds(&walls, true);
    set_invert(&walls);
    bool ok = weave_read(maze, &walls, &woven, reader->error);
    if (ok && maze->lattice.grid.bits) {
        *outline = woven;
        outline->is_rough = false;
        crop_close_beyond(&walls, woven.box);
        set_add(&maze->pixels.grid, &walls);
    }
    grid_destroy(&walls);
    return ok;
}

/* Looks for a lattice, from the most exact kind to the least, and leaves the floor that fits it. */
static bool finish_floor(const struct reader *reader, struct picture_maze *maze,
                         struct outline *outline)
{
    struct maze *pixels = &maze->pixels, *lattice = &maze->lattice;
    const struct ink *ink = &reader->ink;
    struct rectangle box = outline->box;
    struct error *error = reader->error;
    int smallest_tile = (int)(reader->seen.pitch / view_scale(reader->seen.view) / TILE_PARTS);
    bool ok = find_weave(reader, maze, outline);
    if (ok && !lattice->grid.bits && ink->is_complete) {
        ok = lattice_of_rooms(lattice, pixels, box, error);
        if (ok && !lattice->grid.bits)
            ok = lattice_of_blocks(lattice, pixels,
                                   pixels->grid.terrain ? &pixels->grid : &ink->walls, box, error);
    }
    if (!ok || lattice->grid.bits || floor_is_given(reader->page->hints))
        return ok;
    ok = ink->is_exact ? close_cracks(&pixels->grid, reader) : use_clear_floor(pixels, reader);
    pixels->corridor = max_int(usual_run(&pixels->grid, box, true), 1);
    ok = ok &&
         (!fills_box(reader) ||
          lattice_of_tiles(lattice, pixels, reader->page->picture, box, smallest_tile, error)) &&
         (lattice->grid.bits || lattice_of_rooms(lattice, pixels, box, error));
    pixels->corridor += 2 * pixels->narrowing;
    return ok;
}

static bool make_floor(const struct reader *reader, struct picture_maze *maze,
                       struct outline *outline)
{
    const struct view *view = reader->seen.view;
    struct maze *pixels = &maze->pixels;
    struct grid floor = {0};
    bool ok =
        reader->ink.is_clean ? floor_by_ink(&floor, reader) : enlarge_floor(&floor, reader, CLEAR);
    ok = ok && picture_maze_begin(maze, reader->page, &floor, reader->error) &&
         enlarge_set(&pixels->outside, &reader->seen.inside, reader);
    grid_destroy(&floor);
    if (!ok)
        return false;
    set_add(&pixels->outside, &pixels->grid);
    set_invert(&pixels->outside);
    *outline =
        (struct outline){&pixels->grid, &pixels->outside,
                         .box = view_area_to_picture(view, reader->outline.box), .is_rough = true};
    pixels->corridor = max_int(usual_run(&pixels->grid, outline->box, true), 1);
    outline->corridor =
        max_int(pixels->corridor, (int)(reader->outline.corridor / view_scale(view)));
    for (int i = 0; i < reader->outline.door_count; i++)
        outline_add_door(outline, view_to_picture(view, reader->outline.doors[i]));
    if (!finish_floor(reader, maze, outline))
        return false;
    for (int i = 0; i < outline->door_count; i++)
        set_nearest(&pixels->grid, outline->doors[i], outline->corridor, &outline->doors[i]);
    return true;
}

/* The network cannot follow a passage under a bridge, but the rooms have shown the walls and doors.
 */
static void trust_weave(struct reader *reader, const struct outline *outline)
{
    struct route_guess *guess = &reader->guess;
    guess->worst = guess->share = guess->reach = 1;
    guess->haze = 0;
    guess->weaker = guess->given == 2 ? 1 : guess->weaker;
    if (guess->given > 0 || outline->door_count != 2)
        return;
    guess->pair_count = 1;
    guess->weaker = 1;
    guess->rival = guess->third = 0;
    for (enum end_role role = START; role <= GOAL; role++)
        guess->pairs[0][role] = view_from_picture(reader->seen.view, outline->doors[role]);
}

static void list_clues(const struct reader *reader, struct picture_maze *maze,
                       const struct outline *outline)
{
    const struct view *view = reader->seen.view;
    const struct route_guess *guess = &reader->guess;
    if (guess->given == 2)
        return;
    maze->clues.pair_count = guess->pair_count;
    for (int i = 0; i < guess->pair_count; i++)
        for (enum end_role role = START; role <= GOAL; role++)
            picture_maze_add_clue(maze, maze->clues.pairs[i][role] =
                                            view_to_picture(view, guess->pairs[i][role]));
    for (int i = 0; i < reader->seen.peak_count; i++)
        picture_maze_add_clue(maze, view_to_picture(view, reader->seen.peaks[i].at));
    for (int i = 0; i < outline->door_count; i++)
        picture_maze_add_clue(maze, outline->doors[i]);
}

static struct found_ends own_ends(const struct reader *reader, const struct outline *outline)
{
    struct found_ends found = {0};
    for (enum end_role role = START; reader->guess.pair_count > 0 && role <= GOAL; role++) {
        struct point at = view_to_picture(reader->seen.view, reader->guess.pairs[0][role]);
        const struct point *door = outline_nearest_door(outline, at);
        found.at[role] = at;
        set_nearest(outline->floor, at, outline->corridor, &found.at[role]);
        found.what[role] =
            door && point_distance(*door, at) <= outline->corridor ? "the door" : "the mark";
    }
    return found;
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
static bool has_ends_of_route(const struct reader *reader, const struct maze *pixels,
                              struct point ends[2])
{
    const struct view *view = reader->seen.view;
    if (pixels->starts.count == 0 || pixels->goals.count == 0)
        return false;
    struct point start = pixels->starts.items->at, goal = pixels->goals.items->at;
    struct point from = view_to_picture(view, reader->guess.route.from),
                 to = view_to_picture(view, reader->guess.route.to);
    bool is_reversed = point_distance(goal, from) < point_distance(start, from);
    ends[is_reversed] = start;
    ends[!is_reversed] = goal;
    if (!maze_contains(pixels, start) || !maze_contains(pixels, goal))
        return false;
    return fmax(point_distance(ends[0], from), point_distance(ends[1], to)) * view_scale(view) <=
           reader->seen.pitch / 2;
}

/* A wall beside a mark, or a short free one, can pass for a part of a drawing. So what has the
 * colour of the walls is closed, unless it is grid lines or the like. */
static bool close_inked(const struct reader *reader, struct maze *pixels, bool *is_closed)
{
    struct grid stray = {0}, large = {0};
    bool ok = grid_copy(&stray, &reader->seen.inked, reader->error);
    if (ok) {
        set_intersect(&stray, &reader->clear);
        int64_t count = set_count(&stray, reader->seen.box);
        *is_closed = count > 0 && (double)count < STRAY_SHARE * (double)set_count(&reader->clear,
                                                                                  reader->seen.box);
    }
    if (ok && *is_closed &&
        (ok = set_grow(&stray, 1, reader->error) && enlarge_set(&large, &stray, reader)))
        set_remove(&pixels->grid, &large);
    grid_destroy(&stray);
    grid_destroy(&large);
    return ok;
}

/* Makes the least doubtful route a way at full size too. A narrow one may break when it is
 * enlarged, and the ink of a mark may shut its end in. */
static bool open_route(const struct reader *reader, struct picture_maze *maze, bool *are_parted)
{
    const struct route *route = &reader->guess.route;
    struct maze *pixels = &maze->pixels;
    struct point ends[2];
    bool is_closed = false;
    if (maze->lattice.grid.bits || floor_is_given(reader->page->hints))
        return true;
    if (reader->guess.worst * CERTAIN <= INK_CHANCE || !has_ends_of_route(reader, pixels, ends))
        return true;
    if (!close_inked(reader, pixels, &is_closed))
        return false;
    if (!is_closed && !*are_parted)
        return true;
    struct point at = ends[0];
    grid_set(&pixels->grid, at.x, at.y, true);
    for (size_t i = 0; i < route->count; i++)
        open_way(pixels, &at, view_to_picture(reader->seen.view, route->nodes[i]));
    open_way(pixels, &at, ends[1]);
    *are_parted = false;
    return true;
}

static bool judge(const struct reader *reader, struct picture_maze *maze)
{
    const struct hints *hints = reader->page->hints;
    struct route_guess guess = reader->guess;
    bool is_woven = maze->lattice.tunnels.count > 0, are_parted = false;
    if (!is_woven && !picture_maze_parts_ends(maze, &are_parted, reader->error))
        return false;
    bool is_exact = reader->ink.is_exact && !are_parted;
    if (!open_route(reader, maze, &are_parted))
        return false;
    /* Walls that are known exactly leave only the ends in doubt. Rules may join ends that walls
     * part. */
    if (is_woven || is_exact || floor_is_given(hints) || (hints->names.count > 0 && are_parted))
        guess.worst = 1, are_parted = false;
    double trust = route_guess_trust(&guess);
    bool is_believed = are_parted ? route_guess_is_sealed(&guess) &&
                                        reader->ink.is_clean == reader->ink.is_complete
                                  : trust >= (reader->is_second ? SECOND_TRUST : LEAST_TRUST);
    is_believed = is_believed && !picture_maze_has_end_on_wall(maze);
    if (getenv("CLEW_DEBUG"))
        snprintf(
            last_dbg, 999,
            "DBG given=%d pairs=%d worst=%.3f raw=%.3f weaker=%.3f rival=%.3f reach=%.3f "
            "walled=%.3f "
            "third=%.3f haze=%.3f "
            "share=%.3f lesser=%.3f parted=%d ink=%d complete=%d exact=%d doors=%d woven=%d "
            "lattice=%d pitch=%.1f view=%dx%d len=%.0f ax=%d ay=%d bx=%d by=%d ppitch=%.1f role=%d "
            "trust=%.2f believed=%d\n",
            guess.given, guess.pair_count, guess.worst, reader->guess.worst, guess.weaker,
            guess.rival, guess.reach, guess.walled, guess.third, guess.haze, guess.share,
            guess.lesser, are_parted, reader->ink.is_clean, reader->ink.is_complete,
            reader->ink.is_exact, reader->outline.door_count, is_woven,
            maze->lattice.grid.bits ? maze->lattice.grid.step : 0, reader->seen.pitch,
            reader->clear.width, reader->clear.height,
            reader->guess.route.steps / view_scale(reader->seen.view),
            view_to_picture(reader->seen.view, guess.pairs[0][0]).x,
            view_to_picture(reader->seen.view, guess.pairs[0][0]).y,
            view_to_picture(reader->seen.view, guess.pairs[0][1]).x,
            view_to_picture(reader->seen.view, guess.pairs[0][1]).y,
            reader->seen.pitch / view_scale(reader->seen.view),
            view_chance(reader->seen.view, OUTPUT_START, guess.pairs[0][0]) -
                view_chance(reader->seen.view, OUTPUT_START, guess.pairs[0][1]),
            trust, is_believed);
    if (getenv("CLEW_DEBUG") && !getenv("QUIET"))
        fputs(last_dbg, stderr);
    if (getenv("CLEW_FORCE") && guess.pair_count > 0)
        is_believed = true;
    if (is_believed && !are_parted)
        notes_add(&maze->notes, NOTE_VERBOSE, "",
                  "read the picture with the network, and trusts the route to %d%%",
                  (int)(100 * trust));
    if (is_believed || maze->is_refused)
        return true;
    maze->clues.shows_no_maze = guess.haze > MOST_HAZE || guess.walled < LEAST_WALLED;
    if (lacks_ends(hints))
        picture_maze_refuse_ends(maze, hints);
    else if (hints->needs_start && hints->needs_goal)
        picture_maze_refuse_floor(maze);
    if (hints->from.count == 0)
        maze->pixels.starts.count = 0;
    if (hints->to.count == 0)
        maze->pixels.goals.count = 0;
    return true;
}

static void debug_dump(const struct reader *reader)
{
    const struct view *view = reader->seen.view;
    FILE *f = fopen(getenv("CLEW_DUMP"), "w");
    fprintf(stderr, "AREA %d %d %d %d", view->area.x, view->area.y, view->area.width,
            view->area.height);
    for (int i = 0; i < reader->seen.peak_count; i++)
        fprintf(stderr, " p %d %d %d", reader->seen.peaks[i].at.x, reader->seen.peaks[i].at.y,
                reader->seen.peaks[i].heat * 100 / 255);
    for (int i = 0; i < reader->outline.door_count; i++)
        fprintf(stderr, " d %d %d 0", reader->outline.doors[i].x, reader->outline.doors[i].y);
    fprintf(stderr, "\n");
    fprintf(f, "P6 %d %d 255\n", 2 * view->image.width, view->image.height);
    for (struct point at = {0, 0}; at.y < view->image.height; at.y++) {
        fwrite(image_row(&view->image, at.y), 3, (size_t)view->image.width, f);
        for (at.x = 0; at.x < view->image.width; at.x++) {
            int p = floor_chance(&reader->seen, at), e = view_chance(view, OUTPUT_END, at),
                m = view_chance(view, OUTPUT_MAZE, at), b = 0;
            fputc(max_int(p, e) * (255 - b) / 255, f), fputc(max_int(p * (255 - e) / 255, b), f),
                fputc(max_int(p, m / 2) * (255 - e) / 255, f);
        }
    }
    fclose(f);
}

bool network_read(const struct page *page, const struct page_survey *survey, int index,
                  struct picture_maze *maze, struct error *error)
{
    struct reader reader = {page, .is_second = survey->is_second, .error = error};
    struct outline outline;
    bool ok = maze_view_create(&reader.seen, survey, index, error) && make_guess(&reader) &&
              make_floor(&reader, maze, &outline);
    if (ok && getenv("CLEW_DUMP"))
        debug_dump(&reader);
    if (ok) {
        if (maze->lattice.tunnels.count > 0)
            trust_weave(&reader, &outline);
        struct found_ends found = own_ends(&reader, &outline);
        list_clues(&reader, maze, &outline);
        ok = picture_maze_add_ends(maze, page, &outline, &found, error) && judge(&reader, maze);
    }
    route_destroy(&reader.guess.route);
    maze_view_destroy(&reader.seen);
    grid_destroy(&reader.ink.walls);
    grid_destroy(&reader.clear);
    grid_destroy(&reader.beyond);
    return ok;
}
