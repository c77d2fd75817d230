#include "grid/pieces.h"

#include <stdlib.h>

#include "grid/boxes.h"

/* Lists a cell of each run that row y has from x up to `end`. */
static bool list_runs(struct picker *picker, int x, int end, int y, struct error *error)
{
    const uint64_t *row = grid_row(picker->set, y);
    for (uint64_t carry = 0; x < end; x += 64 - x % 64) {
        int count = min_int(64 - x % 64, end - x);
        uint64_t cells = row[x / 64] >> x % 64 << (64 - count) >> (64 - count);
        for (uint64_t firsts = cells & ~(cells << 1 | carry); firsts; firsts &= firsts - 1)
            if (!points_add(&picker->pending, (struct point){x + lowest_bit(firsts), y}, error))
                return false;
        carry = cells >> (count - 1);
    }
    return true;
}

static bool take_run(struct picker *picker, struct point at, struct piece *piece,
                     struct error *error)
{
    struct grid *set = picker->set;
    if (!grid_open(set, at.x, at.y))
        return true;
    int x = grid_scan_back(set, at.x, at.y, true), end = grid_scan(set, at.x, at.y, false);
    struct rectangle run = {x, at.y, end - x, 1};
    grid_fill(set, run, false);
    piece->box = box_union(piece->box, run);
    piece->size += run.width;
    piece->runs++;
    if (picker->visit)
        picker->visit(picker->context, x, end, at.y);
    x = max_int(x - picker->diagonal, 0);
    end += picker->diagonal;
    return list_runs(picker, x, end, at.y - 1, error) && list_runs(picker, x, end, at.y + 1, error);
}

bool picker_take(struct picker *picker, struct point seed, struct piece *piece, struct error *error)
{
    *piece = (struct piece){.seed = seed};
    bool ok = take_run(picker, seed, piece, error);
    while (ok && picker->pending.count > 0)
        ok = take_run(picker, picker->pending.items[--picker->pending.count], piece, error);
    return ok;
}

bool picker_find(struct picker *picker, struct point *seed)
{
    struct point *cursor = &picker->cursor;
    for (; cursor->y < picker->set->height; *cursor = (struct point){0, cursor->y + 1}) {
        cursor->x = grid_scan(picker->set, cursor->x, cursor->y, true);
        if (cursor->x < picker->set->width) {
            *seed = *cursor;
            return true;
        }
    }
    return false;
}

void picker_destroy(struct picker *picker)
{
    free(picker->pending.items);
    picker->pending = (struct points){0};
}

static void add_run(void *set, int x, int end, int y)
{
    grid_fill(set, (struct rectangle){x, y, end - x, 1}, true);
}

bool piece_move(struct grid *from, struct grid *to, struct point seed, bool diagonal,
                struct piece *piece, struct error *error)
{
    struct picker picker = {.set = from, .diagonal = diagonal, .visit = add_run, .context = to};
    bool ok = picker_take(&picker, seed, piece, error);
    picker_destroy(&picker);
    return ok;
}

bool piece_copy(struct grid *copy, const struct grid *set, struct point seed, struct piece *piece,
                struct error *error)
{
    struct grid rest = {0};
    bool ok = grid_create_like(copy, set, error) && grid_copy(&rest, set, error) &&
              piece_move(&rest, copy, seed, false, piece, error);
    grid_destroy(&rest);
    return ok;
}
