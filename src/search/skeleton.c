/* Each round takes a layer off the north, west, south and east in turn. It looks only at the cells
 * beside those that the round before took. */
#include "search/skeleton.h"

#include <stdlib.h>

#include "grid/exits.h"

struct thinner {
    struct grid *set;
    const struct grid *anchors;
    struct points now, next, doomed;
    struct grid listed; /* In `next`. */
};

static bool holds(const struct grid *set, struct point at, int direction)
{
    struct point cell = point_moved(at, direction, 1);
    return grid_open(set, cell.x, cell.y);
}

static int count_neighbours(const struct grid *set, struct point at)
{
    return holds(set, at, NORTH) + holds(set, at, WEST) + holds(set, at, SOUTH) +
           holds(set, at, EAST);
}

/* Whether taking it parts nothing and opens no hole: Yokoi's connectivity number is 1. */
static inline bool is_simple(const struct grid *set, struct point at)
{
    unsigned around = cells_round(set, at), sides = around & 15;
    /* A side begins a new piece unless it is joined to the next by the corner between them. */
    unsigned pieces = sides & ~(around >> NORTH_WEST & (sides >> 1 | sides << 3));
    return pieces != 0 && (pieces & (pieces - 1)) == 0;
}

static bool list_cell(struct thinner *thinner, struct point at, struct error *error)
{
    if (!grid_open(thinner->set, at.x, at.y) || grid_open(&thinner->listed, at.x, at.y) ||
        grid_open(thinner->anchors, at.x, at.y) || !is_simple(thinner->set, at))
        return true;
    grid_set(&thinner->listed, at.x, at.y, true);
    return points_add(&thinner->next, at, error);
}

static bool take_layer(struct thinner *thinner, int side, bool keeps_ends, struct error *error)
{
    struct grid *set = thinner->set;
    thinner->doomed.count = 0;
    for (size_t i = 0; i < thinner->now.count; i++) {
        struct point at = thinner->now.items[i];
        if (!grid_open(set, at.x, at.y) || holds(set, at, side))
            continue;
        bool is_kept = keeps_ends && count_neighbours(set, at) == 1;
        if (!is_kept && !points_add(&thinner->doomed, at, error))
            return false;
    }
    for (size_t i = 0; i < thinner->doomed.count; i++) {
        struct point at = thinner->doomed.items[i];
        if (!is_simple(set, at))
            continue;
        grid_set(set, at.x, at.y, false);
        for (int way = NORTH; way <= NORTH_EAST; way++)
            if (!list_cell(thinner, point_moved(at, way, 1), error))
                return false;
    }
    return true;
}

static void begin_round(struct thinner *thinner)
{
    struct points spare = thinner->now;
    thinner->now = thinner->next;
    thinner->next = spare;
    thinner->next.count = 0;
    for (size_t i = 0; i < thinner->now.count; i++)
        grid_set(&thinner->listed, thinner->now.items[i].x, thinner->now.items[i].y, false);
}

bool skeleton_thin(struct grid *set, const struct grid *anchors, int blunt_rounds,
                   struct error *error)
{
    struct thinner thinner = {.set = set, .anchors = anchors};
    bool ok = grid_create_like(&thinner.listed, set, error);
    for (int y = 0; ok && y < set->height; y++)
        for (int x = grid_scan(set, 0, y, true); ok && x < set->width;
             x = grid_scan(set, x + 1, y, true))
            ok = list_cell(&thinner, (struct point){x, y}, error);
    for (int round = 0; ok && thinner.next.count > 0; round++) {
        begin_round(&thinner);
        for (int side = NORTH; ok && side <= EAST; side++)
            ok = take_layer(&thinner, side, round >= blunt_rounds, error);
    }
    free(thinner.now.items);
    free(thinner.next.items);
    free(thinner.doomed.items);
    grid_destroy(&thinner.listed);
    return ok;
}
