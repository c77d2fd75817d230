#include "recognise/pinholes.h"

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/body.h"

/* Closes cracks of up to twice this share of a passage; failing that, the finer ones. */
static const int CORRIDOR_PER_RADIUS[] = {6, 12};

/* Each end keeps the floor round it that it can walk to, so that it need not move. */
static bool spare_ends(struct grid *narrowed, const struct maze *pixels, const struct ends *ends,
                       int radius, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < ends->count; i++) {
        struct point at = ends->items[i].at;
        struct rectangle around = box_around(at, 3 * radius);
        struct grid part = {0}, near = {0};
        struct component piece;
        ok = set_cut(&part, &pixels->grid, around, error) &&
             component_copy(&near, &part, (struct point){at.x - around.x, at.y - around.y}, &piece,
                            error);
        for (int y = 0; ok && y < near.height; y++)
            for (int x = 0; (x = grid_scan(&near, x, y, true)) < near.width; x++)
                grid_set(narrowed, around.x + x, around.y + y, true);
        grid_destroy(&part);
        grid_destroy(&near);
    }
    return ok;
}

static size_t count_in(const struct grid *region, const struct ends *ends)
{
    size_t count = 0;
    for (size_t i = 0; i < ends->count; i++)
        count += grid_contains(region, ends->items[i].at) &&
                 grid_open(region, ends->items[i].at.x, ends->items[i].at.y);
    return count;
}

static bool count_connected(const struct grid *floor, const struct maze *pixels, size_t *count,
                            struct error *error)
{
    struct grid region = {0};
    struct component piece;
    bool ok = component_copy(&region, floor, pixels->starts.items->at, &piece, error);
    *count = ok ? count_in(&region, &pixels->starts) + count_in(&region, &pixels->goals) : 0;
    grid_destroy(&region);
    return ok;
}

static bool narrow(struct grid *narrowed, const struct maze *pixels, int radius,
                   struct error *error)
{
    if (!grid_copy(narrowed, &pixels->grid, error))
        return false;
    set_invert(narrowed);
    if (!set_grow(narrowed, radius, error))
        return false;
    set_invert(narrowed);
    return true;
}

bool pinholes_close(struct maze *pixels, struct error *error)
{
    size_t pieces, connected;
    if (pixels->corridor < CORRIDOR_PER_RADIUS[0] || pixels->starts.count == 0 ||
        !maze_contains(pixels, pixels->starts.items->at))
        return true;
    bool ok = count_ink_pieces(&pixels->grid, &pieces, error) &&
              count_connected(&pixels->grid, pixels, &connected, error);
    for (int i = 0, done = false; ok && !done && i < 2; i++) {
        struct grid narrowed = {0};
        size_t pieces_left = 0, still_connected = 0;
        int radius = pixels->corridor / CORRIDOR_PER_RADIUS[i];
        ok = narrow(&narrowed, pixels, radius, error) &&
             count_ink_pieces(&narrowed, &pieces_left, error) &&
             spare_ends(&narrowed, pixels, &pixels->starts, radius, error) &&
             spare_ends(&narrowed, pixels, &pixels->goals, radius, error) &&
             count_connected(&narrowed, pixels, &still_connected, error);
        done = pieces_left == pieces || still_connected == connected;
        if (ok && pieces_left != pieces && done)
            set_intersect(&pixels->grid, &narrowed);
        grid_destroy(&narrowed);
    }
    return ok;
}
