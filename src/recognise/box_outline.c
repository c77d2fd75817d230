#include "recognise/box_outline.h"

#include "grid/boxes.h"
#include "grid/sets.h"

enum {
    MAX_GAPS = 2,
    SMALLEST_SIDE = 3, /* A wall, a room and a wall. */
};

/* A line of pixels along one side of a box. */
struct box_side {
    struct point start;
    enum direction along;
    int length;
};

struct gaps {
    struct door doors[MAX_GAPS];
    int count, width; /* The count stops at one too many. */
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
    int from = scan_side(floor, side, 0, true);
    for (; from < side.length && gaps.count < MAX_GAPS; gaps.count++) {
        int end = scan_side(floor, side, from, false);
        struct point middle = point_moved(side.start, (int)side.along, (from + end) / 2);
        gaps.doors[gaps.count] = (struct door){.at = middle, .width = end - from};
        gaps.width += end - from;
        from = scan_side(floor, side, end, true);
    }
    gaps.count += from < side.length;
    return gaps;
}

static bool is_wall(const struct gaps *gaps, struct box_side side)
{
    return gaps->count <= MAX_GAPS && 2 * gaps->width < side.length;
}

/* Whether any wall joins this side from within. None joins a frame. */
static bool has_branches(const struct grid *floor, struct rectangle box, enum direction facing)
{
    for (int depth = 1; 2 * depth < box_short_side(box); depth++) {
        struct box_side side = side_of(box, facing, depth);
        struct gaps gaps = find_gaps(floor, side);
        if (!is_wall(&gaps, side))
            return gaps.count > 1;
    }
    return false;
}

bool box_outline_read(const struct grid *floor, struct rectangle *box, struct doors *doors)
{
    struct rectangle bounds = set_bounds(floor, false);
    struct doors found = {0};
    bool branches = false;
    if (box_short_side(bounds) < SMALLEST_SIDE)
        return false;
    for (enum direction facing = NORTH; facing <= EAST; facing++) {
        struct box_side side = side_of(bounds, facing, 0);
        struct gaps gaps = find_gaps(floor, side);
        if (!is_wall(&gaps, side) || found.count + gaps.count > MAX_GAPS)
            return false;
        for (int i = 0; i < gaps.count; i++)
            doors_add(&found, gaps.doors[i]);
        branches = branches || has_branches(floor, bounds, facing);
    }
    if (!branches)
        return false;
    *box = bounds;
    *doors = found;
    return true;
}

struct doors box_outline_find_stubs(const struct grid *region)
{
    struct doors stubs = {0};
    struct rectangle box = set_bounds(region, true);
    for (enum direction facing = NORTH; facing <= EAST; facing++) {
        struct box_side side = side_of(box, facing, 0);
        struct gaps gaps = find_gaps(region, side);
        for (int i = 0; is_wall(&gaps, side) && i < gaps.count; i++)
            doors_add(&stubs, gaps.doors[i]);
    }
    return stubs;
}
