#include "recognise/outline.h"

#include <stdlib.h>

#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"

enum {
    SAMPLED_LINES = 48,  /* Each way. */
    RUNS_PER_LINE = 128, /* So that many lines have a say. */
    ENOUGH_RUNS = 2048,  /* For a percentile. */
    PLAINLY_FINE = 100,  /* Runs of one pixel that settle it, if they are the most. */
    LONGEST_RUN = 1023,
    /* Runs along a passage are long, and those across it are the more numerous. */
    USUAL_PERCENTILE = 35,
};

struct run_counts {
    int of_length[LONGEST_RUN + 1], total;
};

static void count_line(struct run_counts *counts, const struct grid *set, struct point at, int way,
                       int length)
{
    int limit = counts->total + RUNS_PER_LINE, run = 0;
    bool began_within = false;
    for (int i = 0; i < length && counts->total < limit; i++, at = point_moved(at, way, 1)) {
        if (grid_open(set, at.x, at.y)) {
            run++;
            continue;
        }
        if (began_within && run > 0) {
            counts->of_length[min_int(run, LONGEST_RUN)]++;
            counts->total++;
        }
        began_within = true;
        run = 0;
    }
}

static bool is_plainly_fine(const struct run_counts *counts)
{
    return counts->of_length[1] > PLAINLY_FINE && 2 * counts->of_length[1] > counts->total;
}

int usual_run(const struct grid *set, struct rectangle box)
{
    struct run_counts counts = {0};
    for (int i = 0; i < SAMPLED_LINES && counts.total < ENOUGH_RUNS && !is_plainly_fine(&counts);
         i++) {
        struct point row = {box.x, box.y + sampled_line(i, 0, box.height)};
        struct point column = {box.x + sampled_line(i, 0, box.width), box.y};
        count_line(&counts, set, row, EAST, box.width);
        count_line(&counts, set, column, SOUTH, box.height);
    }
    int length = 0;
    for (int seen = 0; 100 * seen < USUAL_PERCENTILE * counts.total;)
        seen += counts.of_length[++length];
    return length;
}

enum {
    MOST_GAPS = 2,
    SMALLEST_SIDE = 3, /* A wall, a room and a wall. */
    BROKEN_PARTS = 6,  /* Even with no outer wall, one such part of a maze's side is wall. */
    DOORS_ACROSS = 30, /* A side so many doors long is no wall by chance. */
    WIDEST_DOOR = 5,   /* In corridors. A wider gap is a side with no wall. */
    SAME_DOOR = 2,     /* In corridors. An arrow or a post may part a door. */
    NEAR_PARTS = 4,    /* A door within one such part of the maze's side is at a corner. */
    FLOOR_REACH = 2,   /* In corridors: how far a point on ink may be moved. */
};

/* A line of pixels along one side of a box. */
struct box_side {
    struct point start;
    enum direction along;
    int length;
};

struct gaps {
    struct point middles[MOST_GAPS];
    int count, width;
};

/* The side that faces a direction, or the line `depth` pixels inside it. */
static struct box_side side_of(struct rectangle box, enum direction facing, int depth)
{
    bool level = facing == NORTH || facing == SOUTH;
    struct point corner = {facing == EAST ? box_right(box) - 1 : box.x,
                           facing == SOUTH ? box_bottom(box) - 1 : box.y};
    return (struct box_side){point_moved(corner, (int)facing, -depth), level ? EAST : SOUTH,
                             level ? box.width : box.height};
}

/* The first place from `from` on that is floor, or is not; or the length. */
static int scan_side(const struct grid *floor, struct box_side side, int from, bool open)
{
    if (side.along == EAST)
        return min_int(grid_scan(floor, side.start.x + from, side.start.y, open) - side.start.x,
                       side.length);
    while (from < side.length && grid_open(floor, side.start.x, side.start.y + from) != open)
        from++;
    return from;
}

static struct gaps find_gaps(const struct grid *floor, struct box_side side)
{
    struct gaps gaps = {0};
    for (int from = 0, end; (from = scan_side(floor, side, from, true)) < side.length; from = end) {
        end = scan_side(floor, side, from, false);
        gaps.middles[gaps.count++ % MOST_GAPS] =
            point_moved(side.start, (int)side.along, (from + end) / 2);
        gaps.width += end - from;
    }
    return gaps;
}

static bool is_wall(struct gaps gaps, struct box_side side)
{
    return gaps.count <= MOST_GAPS && 2 * gaps.width < side.length;
}

/* How many walls join this side from within. None joins a frame. */
static int count_branches(struct outline *outline, enum direction facing)
{
    struct rectangle box = outline->box;
    for (int depth = 1; 2 * depth < box_short_side(box); depth++) {
        struct box_side side = side_of(box, facing, depth);
        struct gaps gaps = find_gaps(outline->floor, side);
        outline->thickness = max_int(outline->thickness, depth);
        if (!is_wall(gaps, side))
            return max_int(gaps.count - 1, 0);
    }
    return 0;
}

void outline_add_door(struct outline *outline, struct point at)
{
    struct point *place = outline->doors + outline->door_count++;
    for (;
         place > outline->doors && (place[-1].y != at.y ? place[-1].y > at.y : place[-1].x > at.x);
         place--)
        place[0] = place[-1];
    *place = at;
}

/* Whether a row or a column crosses the box with no wall, as between two mazes. */
static bool has_clear_line(const struct grid *floor, struct rectangle box)
{
    for (int x = box.x; x < box_right(box); x++)
        if (scan_side(floor, (struct box_side){{x, box.y}, SOUTH, box.height}, 0, false) ==
            box.height)
            return true;
    for (int y = box.y; y < box_bottom(box); y++)
        if (grid_scan(floor, box.x, y, false) >= box_right(box))
            return true;
    return false;
}

enum outer_wall outline_read_box(struct outline *outline)
{
    bool is_whole = true;

    outline->door_count = 0;
    if (box_short_side(outline->box) < SMALLEST_SIDE)
        return OUTER_WALL_NONE;
    for (enum direction facing = NORTH; facing <= EAST; facing++) {
        struct box_side side = side_of(outline->box, facing, 0);
        struct gaps gaps = find_gaps(outline->floor, side);
        bool is_broken =
            gaps.count > MOST_GAPS && BROKEN_PARTS * (side.length - gaps.width) >= side.length;
        if (!is_broken && !is_wall(gaps, side))
            return OUTER_WALL_NONE;
        is_whole = is_whole && !is_broken;
        for (int i = 0; !is_broken && i < gaps.count; i++) {
            outline_add_door(outline, gaps.middles[i]);
            outline->door_width = max_int(outline->door_width, gaps.width / gaps.count);
        }
        int branches = count_branches(outline, facing);
        outline->branches += branches;
        outline->branching_sides += branches > 1;
    }
    is_whole = is_whole && outline->door_count <= MOST_GAPS;
    /* In a small maze with no outer wall, a side may look like one by chance. */
    if (!is_whole && DOORS_ACROSS * outline->door_width > box_short_side(outline->box))
        outline->door_count = 0;
    if (is_whole)
        return OUTER_WALL_WHOLE;
    return has_clear_line(outline->floor, outline->box) ? OUTER_WALL_NONE : OUTER_WALL_BROKEN;
}

static bool find_contacts(struct grid *contacts, const struct outline *outline,
                          const struct grid *blank, struct error *error)
{
    struct grid way = {0};
    bool ok = set_complement(contacts, outline->outside, error) && grid_copy(&way, blank, error);
    if (ok) {
        crop_close_beyond(contacts, box_grown(grid_area(contacts), -1));
        set_invert(contacts);
        set_add(&way, outline->floor);
        set_intersect(contacts, &way);
        ok = set_spread(contacts, &way, outline->corridor / 3 + 1, error);
        set_intersect(contacts, outline->floor);
    }
    grid_destroy(&way);
    return ok;
}

bool outline_find_doors(struct outline *outline, const struct grid *blank, struct error *error)
{
    struct grid contacts = {0};
    struct flood_fill fill = {.set = &contacts, .diagonal = true};
    bool ok = find_contacts(&contacts, outline, blank, error), has_outer_wall = true;
    outline->door_count = 0;
    for (struct point at; ok && has_outer_wall && flood_fill_next_seed(&fill, &at);) {
        struct component gap;
        ok = flood_fill_take(&fill, at, &gap, error);
        const struct point *other = outline_nearest_door(outline, at);
        if (other && point_distance(*other, box_middle(gap.box)) < SAME_DOOR * outline->corridor)
            continue;
        has_outer_wall = outline->door_count < MAX_DOORS &&
                         box_long_side(gap.box) <= WIDEST_DOOR * outline->corridor;
        if (has_outer_wall &&
            set_nearest(outline->floor, box_middle(gap.box), box_long_side(gap.box), &at))
            outline_add_door(outline, at);
    }
    if (!has_outer_wall)
        outline->door_count = 0;
    flood_fill_destroy(&fill);
    grid_destroy(&contacts);
    return ok;
}

const struct point *outline_nearest_door(const struct outline *outline, struct point at)
{
    const struct point *best = NULL;
    for (const struct point *door = outline->doors; door < outline->doors + outline->door_count;
         door++)
        if (!best || point_distance(*door, at) < point_distance(*best, at))
            best = door;
    return best;
}

/* For top, left, right and bottom: a door in that side. For a corner: a door near it. */
static const struct point *door_at_spot(const struct outline *outline, struct point spot)
{
    struct point at = spot_within(spot, outline->box);
    if (spot.x == 1 && spot.y == 1)
        return NULL;
    for (const struct point *door = outline->doors; door < outline->doors + outline->door_count;
         door++) {
        if (spot.x == 1 && abs(door->y - at.y) <= outline->corridor)
            return door;
        if (spot.y == 1 && abs(door->x - at.x) <= outline->corridor)
            return door;
    }
    const struct point *nearest = outline_nearest_door(outline, at);
    if (nearest && NEAR_PARTS * point_distance(*nearest, at) < box_long_side(outline->box))
        return nearest;
    return NULL;
}

static struct point place_spot(const struct outline *outline, struct point spot)
{
    const struct point *door = door_at_spot(outline, spot);
    if (door)
        return *door;
    struct point at = spot_within(spot, box_grown(outline->box, -outline->corridor / 2));
    grid_nearest_open(outline->floor, at, &at);
    return at;
}

struct point outline_place(const struct outline *outline, struct place place)
{
    if (place.kind == PLACE_SPOT)
        return place_spot(outline, place.point);
    struct point at = box_nearest(grid_area(outline->floor), place.point), nearest = at;
    if (set_holds(outline->floor, at))
        return at;
    /* Where a pixel is a cell, a point is not rough. */
    int reach = outline->corridor > 1 ? FLOOR_REACH * outline->corridor : 0;
    set_nearest(outline->floor, at, reach, &nearest);
    const struct point *door = outline_nearest_door(outline, at);
    if (!door || !set_holds(outline->outside, at))
        return nearest;
    /* The network can miss a door. */
    bool is_at_gap = outline->is_rough && !point_equal(nearest, at) &&
                     point_distance(*door, nearest) > SAME_DOOR * outline->corridor;
    return is_at_gap ? nearest : *door;
}
