/* A sweep down the rows knows, for each column, how far up the last wall is. That wall closes a
 * chord of its disc in the present row. A sweep up does the same for the walls below. */
#include "grid/clearance.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"

static const double ROUNDING = 1e-9; /* A radius typed as 1.4142135624 takes in the diagonal. */

struct sweep {
    const struct grid *grid;
    struct rectangle area, around;
    int reach;
    int *chords; /* Half of each, by distance from the wall; -1 just beyond the reach. */
    int *since;  /* Rows since a wall, by column of `around`. */
};

static void close_chords(const struct sweep *sweep, struct grid *cleared, int y)
{
    const int *since = sweep->since;
    int left = sweep->around.x, count = sweep->around.width;
    int first = sweep->area.x, end = box_right(sweep->area);
    uint64_t *row = grid_row(cleared, y);
    for (int way = 0; way < 2; way++) {
        for (int i = 0, rest = -1; i < count; i++) {
            int column = way ? count - 1 - i : i, x = left + column;
            rest = max_int(rest - 1, sweep->chords[since[column]]);
            if (x >= first && x < end)
                row[(unsigned)x / 64] &= ~((uint64_t)(rest >= 0) << (unsigned)x % 64);
        }
    }
}

static void sweep_rows(const struct sweep *sweep, struct grid *cleared, bool upward)
{
    const struct grid *grid = sweep->grid;
    struct rectangle around = sweep->around;
    for (int column = 0; column < around.width; column++)
        sweep->since[column] = sweep->reach + 1;
    for (int i = 0; i < around.height; i++) {
        int y = upward ? box_bottom(around) - 1 - i : around.y + i;
        int row = wrapped(y, grid->height, grid->step);
        for (int column = 0; column < around.width; column++) {
            bool is_open =
                grid_open(grid, wrapped(around.x + column, grid->width, grid->step), row);
            sweep->since[column] = is_open * (min_int(sweep->since[column], sweep->reach) + 1);
        }
        if (y >= sweep->area.y && y < box_bottom(sweep->area))
            close_chords(sweep, cleared, y);
    }
}

bool grid_keep_clear(struct grid *cleared, const struct grid *grid, double radius,
                     struct wraps wraps, struct rectangle area, struct error *error)
{
    int far = (int)fmin(radius + ROUNDING, max_int(grid->width, grid->height));
    struct sweep sweep = {.grid = grid,
                          .area = area,
                          .around = grid_window(grid, area, far, wraps),
                          .reach = min_int(far, grid->height)};
    sweep.chords = allocate((size_t)sweep.reach + 2, sizeof *sweep.chords, error);
    sweep.since = allocate((size_t)sweep.around.width, sizeof *sweep.since, error);
    bool ok = sweep.chords && sweep.since;
    if (ok) {
        for (int dy = 0; dy <= sweep.reach; dy++) {
            double half = sqrt(fmax(0, radius * radius - (double)dy * dy)) + ROUNDING;
            sweep.chords[dy] = (int)fmin(half, far);
        }
        sweep.chords[sweep.reach + 1] = -1;
        grid_fill(cleared, area, true);
        sweep_rows(&sweep, cleared, false);
        sweep_rows(&sweep, cleared, true);
    }
    free(sweep.chords);
    free(sweep.since);
    return ok;
}
