#include "grid/cost_rows.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    MAX_WEIGHT = COST_SCALE * MAX_COST,
    MIN_PRECISE_WEIGHT = 1000, /* Four significant digits. */
};

/* The share by which rounding to four significant digits can change a number. */
static const double PRECISION = 0.5 / MIN_PRECISE_WEIGHT;

struct cost_range {
    double lowest, highest;
};

struct rounding {
    uint32_t scale;   /* The weight of a cost of 1: a power of ten. */
    size_t raised;    /* Cells that would have been rounded to 0. */
    double distorted; /* A cost that lost too many digits to a high one; or 0. */
};

static void read_array_row(const struct number_rows *rows, int y, double *numbers)
{
    const double *all = rows->source;
    memcpy(numbers, all + (size_t)y * (size_t)rows->width, (size_t)rows->width * sizeof *all);
}

struct number_rows number_rows_of(const double *numbers, int width, int height)
{
    return (struct number_rows){width, height, read_array_row, numbers, 0};
}

bool cost_suits_kinds(double cost)
{
    double weight = cost * COST_SCALE;
    bool is_exact = round(weight) / COST_SCALE == cost;
    return cost <= MAX_COST && (is_exact || weight >= MIN_PRECISE_WEIGHT);
}

/* Without a branch, since walls may be scattered. */
static bool is_cost(double number)
{
    return (number > 0) & (number < INFINITY);
}

static struct cost_range open_floor(struct grid *grid, const struct number_rows *costs, double *row)
{
    struct cost_range range = {INFINITY, 0};
    for (int y = 0; y < grid->height; y++) {
        costs->read(costs, y, row);
        for (int first = 0; first < grid->width; first += 64) {
            uint64_t word = 0;
            for (int x = first; x < min_int(first + 64, grid->width); x++) {
                word |= (uint64_t)is_cost(row[x]) << x % 64;
                if ((row[x] < range.lowest) & (row[x] > 0))
                    range.lowest = row[x];
                if ((row[x] > range.highest) & (row[x] < INFINITY))
                    range.highest = row[x];
            }
            grid_row(grid, y)[first / 64] = word;
        }
    }
    return range;
}

static uint32_t choose_scale(struct cost_range range)
{
    uint32_t scale = COST_SCALE;
    while (scale < MAX_WEIGHT && range.lowest * scale < MIN_PRECISE_WEIGHT)
        scale *= 10;
    while (scale > 1 && range.highest * scale > MAX_WEIGHT)
        scale /= 10;
    return scale;
}

/* Never 0. A wall costs 1 if an edit opens it. */
static uint32_t weight_of(double number, uint32_t scale)
{
    double cost = is_cost(number) ? number : 1;
    return (uint32_t)max_int((int)(cost * scale + 0.5), 1);
}

static void check_rounding(struct rounding *rounding, const double *row, int width)
{
    for (int x = 0; x < width; x++) {
        if (!is_cost(row[x]))
            continue;
        double exact = row[x] * rounding->scale;
        rounding->raised += exact < 0.5;
        bool lacks_decimals = rounding->scale < COST_SCALE;
        if (lacks_decimals && fabs(weight_of(row[x], rounding->scale) - exact) > exact * PRECISION)
            rounding->distorted = row[x];
    }
}

static void fill_weights(struct grid *grid, const struct number_rows *costs, double *row,
                         struct cost_range range, struct rounding *rounding)
{
    uint32_t *weights = grid->terrain->weights, scale = rounding->scale;
    bool is_precise = range.lowest * scale >= MIN_PRECISE_WEIGHT;
    for (int y = 0, width = grid->width; y < grid->height; y++, weights += width) {
        costs->read(costs, y, row);
        for (int x = 0; x < width; x++)
            weights[x] = weight_of(row[x], scale);
        if (!is_precise)
            check_rounding(rounding, row, width);
    }
    grid->terrain->one = scale;
    grid->terrain->least = weight_of(fmin(range.lowest, 1), scale);
    grid->terrain->most = weight_of(fmax(range.highest, 1), scale);
}

/* Smaller weights let more maps use the engines that count in 32 bits. */
static void reduce_weights(struct terrain *terrain, size_t cells)
{
    uint32_t divisor = terrain->one;
    for (size_t i = 0; i < cells && divisor > 1; i++)
        if (terrain->weights[i] % divisor != 0)
            divisor = (uint32_t)common_divisor((int)divisor, (int)terrain->weights[i]);
    for (size_t i = 0; i < cells && divisor > 1; i++)
        terrain->weights[i] /= divisor;
    terrain->one /= divisor;
    terrain->least /= divisor;
    terrain->most /= divisor;
}

static bool add_weights(struct grid *grid, const struct number_rows *costs, double *row,
                        struct notes *notes, struct error *error)
{
    struct cost_range range = open_floor(grid, costs, row);
    if (range.highest == 0)
        return true;
    if (range.highest > MAX_WEIGHT)
        return fail(error,
                    "the cost %.9g is above the limit of %d; scale the costs down, or give "
                    "--walls %.9g if it means a wall",
                    range.highest, MAX_WEIGHT, range.highest);
    if (range.highest < 1.0 / COST_SCALE)
        return fail(error, "all costs are below %g; scale them up", 1.0 / COST_SCALE);
    if (!grid_add_weights(grid, error))
        return false;
    struct rounding rounding = {.scale = choose_scale(range)};
    fill_weights(grid, costs, row, range, &rounding);
    if (rounding.distorted > 0)
        return fail(error,
                    "the costs %.9g and %.9g are too far apart to add exactly; make the highest "
                    "lower, or give --walls %.9g if it means a wall",
                    rounding.distorted, range.highest, range.highest);
    if (rounding.raised > 0)
        notes_add(notes, NOTE_WARNING, "",
                  "raised the cost of %zu %s to %g, the lowest that this map can hold",
                  rounding.raised, rounding.raised == 1 ? "cell" : "cells", 1.0 / rounding.scale);
    reduce_weights(grid->terrain, (size_t)grid->width * (size_t)grid->height);
    return true;
}

bool maze_from_costs(struct maze *maze, const struct number_rows *costs, struct notes *notes,
                     struct error *error)
{
    if (!maze_create(maze, costs->width, costs->height, error))
        return false;
    double *row = allocate_raw((size_t)costs->width, sizeof *row, error);
    bool ok = row && add_weights(&maze->grid, costs, row, notes, error);
    free(row);
    return ok;
}
