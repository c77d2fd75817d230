#include "recognise/morphology.h"

#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"

bool set_erode(struct grid *set, int radius, struct error *error)
{
    set_invert(set);
    bool ok = set_grow(set, radius, error);
    set_invert(set);
    return ok;
}

bool set_open(struct grid *set, int radius, struct error *error)
{
    return set_erode(set, radius, error) && set_grow(set, radius, error);
}

bool set_close(struct grid *set, int radius, struct error *error)
{
    return set_grow(set, radius, error) && set_erode(set, radius, error);
}

bool set_complement(struct grid *complement, const struct grid *set, struct error *error)
{
    if (!grid_copy(complement, set, error))
        return false;
    set_invert(complement);
    return true;
}

void set_paste(struct grid *set, const struct grid *part, struct point corner)
{
    for (int y = 0; y < part->height; y++) {
        for (int x = 0, end; (x = grid_scan(part, x, y, true)) < part->width; x = end) {
            end = grid_scan(part, x, y, false);
            struct rectangle run = {corner.x + x, corner.y + y, end - x, 1};
            grid_fill(set, box_overlap(run, grid_area(set)), true);
        }
    }
}

void set_keep_within(struct grid *set, struct rectangle area)
{
    area = rectangle_clipped(area, set->width, set->height);
    grid_fill(set, box_between(0, 0, set->width, area.y), false);
    grid_fill(set, box_between(0, box_bottom(area), set->width, set->height), false);
    grid_fill(set, box_between(0, area.y, area.x, box_bottom(area)), false);
    grid_fill(set, box_between(box_right(area), area.y, set->width, box_bottom(area)), false);
}

bool set_holds_line(const struct grid *set, struct point from, struct point to)
{
    int steps = max_int(abs(to.x - from.x), abs(to.y - from.y));
    for (int64_t i = 1; i < steps; i++)
        if (!grid_open(set, from.x + (int)((to.x - from.x) * i / steps),
                       from.y + (int)((to.y - from.y) * i / steps)))
            return false;
    return true;
}

int64_t set_count_runs(const struct grid *set)
{
    int64_t runs = 0;
    for (size_t i = 1, words = grid_words(set); i < words; i++)
        runs += count_bits(set->bits[i] & ~(set->bits[i] << 1 | set->bits[i - 1] >> 63));
    return runs;
}

bool set_count_parts(const struct grid *set, size_t *count, struct error *error)
{
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest, .diagonal = true};
    struct component part;
    bool ok = grid_copy(&rest, set, error);
    *count = 0;
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed); ++*count)
        ok = flood_fill_take(&fill, seed, &part, error);
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}
