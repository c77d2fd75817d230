/* An exact Euclidean distance transform: first the distance to a wall within each column, then
 * along each row the lower envelope of the parabolas that those distances give. */
#include "app/solve/keep_away.h"

#include <math.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"

/* Room for agents that have a size. A sweep down the rows knows, for each column, how far up the
 * last wall is. That wall closes a chord of its disc in the present row. A sweep up does the same
 * for the walls below. */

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

enum {
    EXTRA_AT_WALL = 4,
    MAX_WEIGHT = 1000000000, /* As in cost_rows.h. */
    NO_WALL = INT32_MAX
};

struct parabola {
    int x;
    double height; /* The squared distance to the nearest wall of column x. */
    double from;   /* Where it becomes the lowest. */
};

static bool is_wall(const struct grid *grid, int x, int y)
{
    bool is_corner = grid->step == 2 && x % 2 == 0 && y % 2 == 0;
    return !grid_open(grid, x, y) && !is_corner;
}

static void measure_columns(const struct grid *grid, uint32_t *distances)
{
    size_t width = (size_t)grid->width, at = 0;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++, at++) {
            uint32_t above = y > 0 ? distances[at - width] : NO_WALL;
            distances[at] = is_wall(grid, x, y) ? 0 : above + (above < NO_WALL);
        }
    }
    for (at -= width; at-- > 0;)
        if (distances[at + width] + 1 < distances[at])
            distances[at] = distances[at + width] + 1;
}

static double crossing(struct parabola left, struct parabola right)
{
    return (left.x + right.x + (right.height - left.height) / (right.x - left.x)) / 2;
}

/* Returns how many parabolas the envelope has. */
static int find_envelope(const uint32_t *row, int width, double radius, struct parabola *envelope)
{
    int count = 0;
    for (int x = 0; x < width; x++) {
        if (row[x] == NO_WALL || row[x] >= radius)
            continue;
        struct parabola next = {x, (double)row[x] * row[x], -INFINITY};
        while (count > 0 &&
               (next.from = crossing(envelope[count - 1], next)) <= envelope[count - 1].from)
            count--;
        envelope[count++] = next;
    }
    return count;
}

/* The weight of a cost of 1: as fine as the costs are, unless the highest would not fit. */
static uint32_t choose_scale(const struct terrain *terrain)
{
    double highest = 1;
    uint32_t one = COST_SCALE;
    for (int kind = 0; terrain && kind < terrain->kinds; kind++)
        highest = fmax(highest, terrain->cost[kind]);
    if (terrain && terrain->weights) {
        highest = (double)terrain->most / terrain->one;
        one = terrain->one > one ? terrain->one : one;
    }
    while (one >= 10 && highest * one * (1 + EXTRA_AT_WALL) > MAX_WEIGHT)
        one /= 10;
    return one;
}

/* Replaces a row of distances within columns by its weights. */
static void price_row(const struct grid *grid, int y, double radius, struct terrain *priced,
                      struct parabola *envelope)
{
    uint32_t *row = priced->weights + (size_t)y * (size_t)grid->width;
    int count = find_envelope(row, grid->width, radius, envelope);
    for (int x = 0, lowest = 0; x < grid->width; x++) {
        while (lowest + 1 < count && envelope[lowest + 1].from < x)
            lowest++;
        double distance = radius;
        if (count > 0) {
            double across = x - envelope[lowest].x;
            distance = sqrt(across * across + envelope[lowest].height);
        }
        double factor = distance < radius ? 1 + EXTRA_AT_WALL * (1 - distance / radius) : 1;
        double weight = grid_cost(grid, (struct point){x, y}) * factor * priced->one;
        row[x] = weight < MAX_WEIGHT ? (uint32_t)max_int((int)(weight + 0.5), 1) : MAX_WEIGHT;
        priced->least = row[x] < priced->least ? row[x] : priced->least;
        priced->most = row[x] > priced->most ? row[x] : priced->most;
    }
}

double keep_away_highest_cost(const struct grid *grid)
{
    return (double)MAX_WEIGHT / grid->terrain->one / (1 + EXTRA_AT_WALL);
}

static bool price_grid(struct grid *grid, double radius, struct error *error)
{
    struct grid priced = {.width = grid->width, .height = grid->height};
    struct parabola *envelope = allocate((size_t)grid->width, sizeof *envelope, error);
    bool ok = envelope && grid_add_weights(&priced, error);
    if (ok) {
        struct terrain *terrain = priced.terrain;
        terrain->one = terrain->least = terrain->most = choose_scale(grid->terrain);
        measure_columns(grid, terrain->weights);
        for (int y = 0; y < grid->height; y++)
            price_row(grid, y, radius, terrain, envelope);
        priced.terrain = grid->terrain;
        grid->terrain = terrain;
    }
    grid_destroy(&priced);
    free(envelope);
    return ok;
}

bool grid_keep_away(struct grid *grid, double radius, struct wraps wraps, struct error *error)
{
    if (!wraps.x && !wraps.y)
        return price_grid(grid, radius, error);
    struct rectangle window = grid_window(grid, grid_area(grid), radius, wraps);
    struct rectangle middle = {-window.x, -window.y, grid->width, grid->height};
    struct grid repeated = {0}, priced = {0};
    bool ok = grid_crop_repeating(&repeated, grid, window, error) &&
              price_grid(&repeated, radius, error) && grid_crop(&priced, &repeated, middle, error);
    if (ok) {
        struct terrain *old = grid->terrain;
        grid->terrain = priced.terrain;
        priced.terrain = old;
    }
    grid_destroy(&repeated);
    grid_destroy(&priced);
    return ok;
}
