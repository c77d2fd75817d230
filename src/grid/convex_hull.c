/* Andrew's monotone chain, over the first and then the last member of each row. */
#include "grid/convex_hull.h"

#include "base/memory.h"
#include "grid/sets.h"

#include <stdlib.h>

/* Whether `middle` lies outside the line from `first` to `last`. `way` is -1 for the left side of
 * the hull, and 1 for the right. */
static bool sticks_out(struct point first, struct point middle, struct point last, int way)
{
    int64_t cross = (int64_t)(middle.x - first.x) * (last.y - first.y) -
                    (int64_t)(last.x - first.x) * (middle.y - first.y);
    return cross * way > 0;
}

/* Returns the number of corners on one side, from the top down. */
static int find_corners(struct point *corners, const struct grid *set, int way)
{
    int count = 0;
    for (int y = 0; y < set->height; y++) {
        struct point next = {grid_scan(set, 0, y, true), y};
        if (next.x == set->width)
            continue;
        if (way > 0)
            next.x = grid_scan_back(set, set->width, y, false) - 1;
        while (count > 1 && !sticks_out(corners[count - 2], corners[count - 1], next, way))
            count--;
        corners[count++] = next;
    }
    return count;
}

/* Sets or clears each row from the chain of corners, moved right by `shift`, to the row's end. */
static void fill_right_of(struct grid *hull, const struct point *corners, int count, int shift,
                          bool member)
{
    for (int i = 0; i < count; i++) {
        struct point from = corners[i], to = corners[min_int(i + 1, count - 1)];
        int rows = max_int(to.y - from.y, 1);
        for (int row = 0; row < rows; row++) {
            int x = from.x + (int)((int64_t)(to.x - from.x) * row / rows) + shift;
            grid_fill(hull, (struct rectangle){x, from.y + row, hull->width - x, 1}, member);
        }
    }
}

bool convex_hull(struct grid *hull, const struct grid *set, struct error *error)
{
    struct point *corners = allocate((size_t)set->height, sizeof *corners, error);
    bool ok = corners && grid_create_like(hull, set, error);
    if (ok) {
        fill_right_of(hull, corners, find_corners(corners, set, -1), 0, true);
        fill_right_of(hull, corners, find_corners(corners, set, 1), 1, false);
    }
    free(corners);
    return ok;
}
