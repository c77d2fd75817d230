#include "recognise/cracks.h"

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/morphology.h"

static bool spare_end(struct grid *narrowed, const struct grid *floor, struct point at, int radius,
                      struct error *error)
{
    struct rectangle around = box_around(at, 3 * radius);
    struct point corner = {around.x, around.y};
    struct grid part = {0}, near = {0};
    struct component component;
    bool ok = set_cut(&part, floor, around, error) &&
              component_copy(&near, &part, box_middle(grid_area(&part)), &component, error);
    if (ok)
        set_paste(narrowed, &near, corner);
    grid_destroy(&part);
    grid_destroy(&near);
    return ok;
}

bool cracks_narrow(struct grid *narrowed, const struct grid *floor, const struct ends ends[2],
                   int radius, struct error *error)
{
    bool ok = grid_copy(narrowed, floor, error) && set_erode(narrowed, radius, error);
    for (int role = 0; role < 2; role++)
        for (size_t i = 0; ok && i < ends[role].count; i++)
            ok = spare_end(narrowed, floor, ends[role].items[i].at, radius, error);
    return ok;
}

static bool count_walls(const struct grid *floor, size_t *count, struct error *error)
{
    struct grid walls = {0};
    bool ok = set_complement(&walls, floor, error) && set_count_parts(&walls, count, error);
    grid_destroy(&walls);
    return ok;
}

bool cracks_close(struct maze *pixels, int radius, bool always, struct error *error)
{
    const struct ends ends[2] = {pixels->starts, pixels->goals};
    struct grid *floor = &pixels->grid;
    struct grid narrowed = {0};
    size_t before = 0, after = 0;
    bool ok = cracks_narrow(&narrowed, floor, ends, radius, error);
    if (ok && !always)
        ok = count_walls(floor, &before, error) && count_walls(&narrowed, &after, error);
    if (ok && (always || after != before)) {
        set_intersect(floor, &narrowed);
        pixels->narrowing = radius;
    }
    grid_destroy(&narrowed);
    return ok;
}
