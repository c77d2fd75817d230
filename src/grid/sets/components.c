#include "grid/sets/components.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"

/* Lists a cell of each run that row y has from x up to `end`. The list must have room. */
static inline void list_runs(struct points *pending, const uint64_t *row, unsigned x, unsigned end,
                             int y)
{
    uint64_t mask = ~(uint64_t)0 << x % 64, carry = 0;
    for (unsigned word = x / 64, last = (end - 1) / 64; word <= last; word++, mask = ~(uint64_t)0) {
        if (word == last)
            mask &= ~(uint64_t)0 >> (63 - (end - 1) % 64);
        uint64_t cells = row[word] & mask;
        for (uint64_t firsts = cells & ~(cells << 1 | carry); firsts; firsts &= firsts - 1)
            pending->items[pending->count++] =
                (struct point){(int)word * 64 + lowest_bit(firsts), y};
        carry = cells >> 63;
    }
}

/* It works on copies of the structs, which a store to the set could otherwise be taken to change.
 */
bool flood_fill_take(struct flood_fill *fill, struct point seed, struct component *component,
                     struct error *error)
{
    struct grid set = *fill->set;
    struct component found = *component = (struct component){.seed = seed};
    struct point least = seed, most = seed;
    int reach = fill->diagonal;
    fill->pending.count = 0;
    if (!points_add(&fill->pending, seed, error))
        return false;
    struct points pending = fill->pending;
    while (pending.count > 0) {
        struct point at = pending.items[--pending.count];
        if (!grid_open(&set, at.x, at.y))
            continue;
        int x = grid_scan_back(&set, at.x, at.y, true), end = grid_scan(&set, at.x, at.y, false);
        grid_fill_run(&set, x, end, at.y, false);
        least = (struct point){min_int(least.x, x), min_int(least.y, at.y)};
        most = (struct point){max_int(most.x, end), max_int(most.y, at.y)};
        found.size += end - x;
        found.runs++;
        if (fill->visit)
            fill->visit(fill->context, x, end, at.y);
        unsigned first = (unsigned)max_int(x - reach, 0), beyond = (unsigned)(end + reach);
        size_t needed = pending.count + (beyond - first) + 1;
        if (needed > pending.capacity &&
            !reserve(&fill->pending.items, &fill->pending.capacity, needed, sizeof at, error))
            return false;
        pending = (struct points){fill->pending.items, pending.count, fill->pending.capacity};
        list_runs(&pending, grid_row(&set, at.y - 1), first, beyond, at.y - 1);
        list_runs(&pending, grid_row(&set, at.y + 1), first, beyond, at.y + 1);
    }
    if (found.size > 0)
        found.box = box_between(least.x, least.y, most.x, most.y + 1);
    *component = found;
    return true;
}

bool flood_fill_next_seed(struct flood_fill *fill, struct point *seed)
{
    struct point *cursor = &fill->cursor;
    for (; cursor->y < fill->set->height; *cursor = (struct point){0, cursor->y + 1}) {
        cursor->x = grid_scan(fill->set, cursor->x, cursor->y, true);
        if (cursor->x < fill->set->width) {
            *seed = *cursor;
            return true;
        }
    }
    return false;
}

void flood_fill_destroy(struct flood_fill *fill)
{
    free(fill->pending.items);
    fill->pending = (struct points){0};
}

void add_run_to_set(void *set, int x, int end, int y)
{
    grid_fill_run(set, x, end, y, true);
}

bool component_move(struct grid *from, struct grid *to, struct point seed, bool diagonal,
                    struct component *component, struct error *error)
{
    struct flood_fill fill = {
        .set = from, .diagonal = diagonal, .visit = add_run_to_set, .context = to};
    bool ok = flood_fill_take(&fill, seed, component, error);
    flood_fill_destroy(&fill);
    return ok;
}

bool component_copy(struct grid *copy, const struct grid *set, struct point seed,
                    struct component *component, struct error *error)
{
    struct grid rest = {0};
    bool ok = grid_create_like(copy, set, error) && grid_copy(&rest, set, error) &&
              component_move(&rest, copy, seed, false, component, error);
    grid_destroy(&rest);
    return ok;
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
