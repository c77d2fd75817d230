#include "recognise/rank.h"

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"

/* Of the inner floor, in the largest region. Stray rooms and hollow walls take some. */
static const double LEAST_SHARE = 0.45, LEAST_WEAK_SHARE = 0.8;
enum { WIDEST_WALL = 6 };     /* In corridors. A strip of page beside a picture is no passage. */
enum { MAX_RING_BREAKS = 2 }; /* The doors of an outer wall. */

void rank_walls(struct reading *reading)
{
    bool is_maze = !reading->is_open_sided && reading->outline.share >= LEAST_SHARE;
    reading->rank = is_maze ? RANK_NO_ENDS : RANK_NO_MAZE;
}

static bool is_reached(const struct grid *region, const struct ends *ends)
{
    for (size_t i = 0; i < ends->count; i++)
        if (grid_contains(region, ends->items[i].at) &&
            grid_open(region, ends->items[i].at.x, ends->items[i].at.y))
            return true;
    return false;
}

static bool has_margin(const struct reading *reading)
{
    return box_holds(box_grown(grid_area(&reading->floor), -2 * reading->body.corridor),
                     reading->outline.box);
}

/* Without an outer wall, the floor along the picture's edge is a passage like any other. A wide
 * margin still is not, if there is a way without it. */
static bool judge_open_sided(struct reading *reading, bool *connected, struct error *error)
{
    const struct ends *ends = reading->ends;
    struct grid region = {0};
    struct component piece;
    if (*connected && has_margin(reading) && reading->outline.enclosure > 0.5) {
        reading->is_open_sided = false;
        return true;
    }
    if (!grid_contains(&reading->floor, ends[START].items->at))
        return true;
    bool ok = component_copy(&region, &reading->floor, ends[START].items->at, &piece, error);
    *connected = ok && is_reached(&region, &ends[GOAL]);
    if (*connected)
        reading->outline.share =
            (double)piece.size / (double)set_count(&reading->floor, grid_area(&region));
    grid_destroy(&region);
    return ok;
}

/* Whether the floor runs along the sides of a box, but for the doors of an outer wall. */
static bool runs_round(const struct reading *reading, struct rectangle ring)
{
    if (box_short_side(ring) <= 1)
        return false;
    int breaks = 0, closed = 0;
    bool was_open = grid_open(&reading->floor, ring.x, ring.y);
    for (int place = 1; place <= box_rim_length(ring); place++) {
        struct point at = box_rim_cell(ring, place);
        bool is_open = grid_open(&reading->floor, at.x, at.y);
        breaks += was_open && !is_open;
        closed += !is_open;
        was_open = is_open;
    }
    return breaks <= MAX_RING_BREAKS && closed <= 2 * MAX_RING_BREAKS * reading->body.corridor;
}

/* A mark touches walls as well as floor, so with the two swapped the outer wall still joins a pair
 * of marks. A door, or a point that the user gives, says which is the floor. */
static bool may_be_swapped(const struct reading *reading, bool connected)
{
    const struct grid *main = &reading->outline.main;
    if (!main->bits || reading->ends[START].items->given || reading->ends[GOAL].items->given ||
        2 * reading->body.wall <= reading->body.corridor)
        return false;
    bool is_half = connected && reading->outline.share < LEAST_WEAK_SHARE; /* As two doors leave. */
    return is_half ||
           runs_round(reading, box_grown(set_bounds(main, true), -(reading->body.corridor / 2)));
}

static bool is_beside_ink(const struct reading *reading, const struct end *end)
{
    struct rectangle near =
        box_overlap(box_around(end->at, reading->body.corridor), grid_area(&reading->floor));
    return !end->given && set_count(&reading->floor, near) < box_area(near);
}

/* Dark all round the picture, with light that leads up to both marks, is an outer wall. */
static bool is_plainly_swapped(const struct reading *reading)
{
    return reading->negative && reading->is_open_sided &&
           is_beside_ink(reading, reading->ends[START].items) &&
           is_beside_ink(reading, reading->ends[GOAL].items) &&
           runs_round(reading, grid_area(&reading->floor));
}

/* Whether a guessed end is a hole in the ink, such as a mark leaves in a wrong reading. */
static bool is_buried(const struct reading *reading, const struct end *end)
{
    struct rectangle near = box_around(end->at, reading->body.corridor / 2);
    return !end->given &&
           2 * set_count(&reading->floor, box_overlap(near, grid_area(&reading->floor))) <
               (int64_t)reading->body.corridor * reading->body.corridor;
}

static bool measure_ends_share(struct reading *reading, struct error *error)
{
    struct grid inner = {0};
    struct flood_fill fill = {.set = &inner};
    bool ok = grid_copy(&inner, &reading->floor, error);
    if (ok)
        set_remove(&inner, &reading->outline.outside);
    for (enum side side = START; ok && side <= GOAL; side++) {
        struct component region = {0};
        struct point at = reading->ends[side].items->at;
        ok = !grid_contains(&inner, at) || flood_fill_take(&fill, at, &region, error);
        reading->ends_share += (double)region.size / (double)(reading->outline.inner_floor + 1);
    }
    flood_fill_destroy(&fill);
    grid_destroy(&inner);
    return ok;
}

bool rank_ends(struct reading *reading, bool is_weak, bool by_doors, struct error *error)
{
    const struct outline *outline = &reading->outline;
    bool connected = !outline->main.bits || (is_reached(&outline->main, &reading->ends[START]) &&
                                             is_reached(&outline->main, &reading->ends[GOAL]));
    is_weak |= by_doors && outline->door_count > 2 && !reading->is_open_sided;
    if (by_doors && is_inside_out(reading) &&
        (is_weak || reading->body.wall > WIDEST_WALL * reading->body.corridor))
        return true;
    if (!is_reached(&reading->floor, &reading->ends[START]) ||
        !is_reached(&reading->floor, &reading->ends[GOAL]) || is_plainly_swapped(reading))
        return true;
    reading->may_be_swapped = !by_doors && may_be_swapped(reading, connected);
    if (reading->is_open_sided && !judge_open_sided(reading, &connected, error))
        return false;
    if (!connected) {
        if (!measure_ends_share(reading, error))
            return false;
        bool is_whole = (by_doors ? fmax(outline->door_share, outline->share)
                                  : 2 * outline->share) >= LEAST_WEAK_SHARE;
        bool is_sunk = !by_doors && (is_buried(reading, reading->ends[START].items) ||
                                     is_buried(reading, reading->ends[GOAL].items));
        reading->rank = is_whole && !is_sunk ? RANK_NO_ROUTE : RANK_NO_ENDS;
    } else if (outline->share >= (is_weak ? LEAST_WEAK_SHARE : LEAST_SHARE)) {
        reading->rank = is_weak || reading->is_open_sided ? RANK_LIKELY : RANK_CLEAR;
    }
    return true;
}
