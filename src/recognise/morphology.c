#include "recognise/morphology.h"

#include <stdlib.h>
#include <string.h>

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

bool set_complement(struct grid *complement, const struct grid *set, struct error *error)
{
    if (!grid_copy(complement, set, error))
        return false;
    set_invert(complement);
    return true;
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

bool set_drop_small(struct grid *set, double least, struct error *error)
{
    struct grid rest = {0};
    struct flood_fill measuring = {.set = &rest}, removing = {.set = set};
    struct component part;
    bool ok = grid_copy(&rest, set, error);
    for (struct point seed; ok && flood_fill_next_seed(&measuring, &seed);)
        ok = flood_fill_take(&measuring, seed, &part, error) &&
             ((double)part.size >= least || flood_fill_take(&removing, seed, &part, error));
    flood_fill_destroy(&measuring);
    flood_fill_destroy(&removing);
    grid_destroy(&rest);
    return ok;
}

bool set_spread(struct grid *set, const struct grid *way, int steps, struct error *error)
{
    struct grid before;
    size_t row = set->pitch / 64, end = grid_words(set) - row;
    if (!grid_create_like(&before, set, error))
        return false;
    for (int step = 0; step < steps; step++) {
        uint64_t *restrict old = set->bits, *restrict new = before.bits;
        for (size_t i = row; i < end; i++) {
            uint64_t beside = old[i] << 1 | old[i - 1] >> 63 | old[i] >> 1 | old[i + 1] << 63;
            new[i] = old[i] | ((beside | old[i - row] | old[i + row]) & way->bits[i]);
        }
        set->bits = new;
        before.bits = old;
    }
    grid_destroy(&before);
    return true;
}
