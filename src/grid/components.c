#include "grid/components.h"

#include <stdlib.h>

#include "grid/boxes.h"

/* Lists a cell of each run that row y has from x up to `end`. */
static bool list_runs(struct flood_fill *fill, int x, int end, int y, struct error *error)
{
    const uint64_t *row = grid_row(fill->set, y);
    for (uint64_t carry = 0; x < end; x += 64 - x % 64) {
        int count = min_int(64 - x % 64, end - x);
        uint64_t cells = row[x / 64] >> x % 64 << (64 - count) >> (64 - count);
        for (uint64_t firsts = cells & ~(cells << 1 | carry); firsts; firsts &= firsts - 1)
            if (!points_add(&fill->pending, (struct point){x + lowest_bit(firsts), y}, error))
                return false;
        carry = cells >> (count - 1);
    }
    return true;
}

static bool take_run(struct flood_fill *fill, struct point at, struct component *component,
                     struct error *error)
{
    struct grid *set = fill->set;
    if (!grid_open(set, at.x, at.y))
        return true;
    int x = grid_scan_back(set, at.x, at.y, true), end = grid_scan(set, at.x, at.y, false);
    struct rectangle run = {x, at.y, end - x, 1};
    grid_fill(set, run, false);
    component->box = box_union(component->box, run);
    component->size += run.width;
    component->runs++;
    if (fill->visit)
        fill->visit(fill->context, x, end, at.y);
    x = max_int(x - fill->diagonal, 0);
    end += fill->diagonal;
    return list_runs(fill, x, end, at.y - 1, error) && list_runs(fill, x, end, at.y + 1, error);
}

bool flood_fill_take(struct flood_fill *fill, struct point seed, struct component *component,
                     struct error *error)
{
    *component = (struct component){.seed = seed};
    bool ok = take_run(fill, seed, component, error);
    while (ok && fill->pending.count > 0)
        ok = take_run(fill, fill->pending.items[--fill->pending.count], component, error);
    return ok;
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

static void add_run(void *set, int x, int end, int y)
{
    grid_fill(set, (struct rectangle){x, y, end - x, 1}, true);
}

bool component_move(struct grid *from, struct grid *to, struct point seed, bool diagonal,
                    struct component *component, struct error *error)
{
    struct flood_fill fill = {.set = from, .diagonal = diagonal, .visit = add_run, .context = to};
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
