#include "support/random_maps.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "support/testing.h"

static struct point any_cell(struct random *random, const struct grid *grid)
{
    int x = random_below(random, grid->width);
    return (struct point){x, random_below(random, grid->height)};
}

static struct point any_node(struct random *random, const struct grid *grid)
{
    int column = random_below(random, grid_columns(grid));
    return grid_node(grid, column, random_below(random, grid_rows(grid)));
}

/* Sets up to `count` random boxes, of up to `longest` cells a side. */
static void scatter(struct random *random, struct grid *grid, int count, int longest, bool open)
{
    for (int left = random_below(random, count + 1); left > 0; left--) {
        struct point at = any_cell(random, grid);
        int width = 1 + random_below(random, min_int(longest, grid->width - at.x));
        int height = 1 + random_below(random, min_int(longest, grid->height - at.y));
        grid_fill(grid, (struct rectangle){at.x, at.y, width, height}, open);
    }
}

struct grid random_maze(struct random *random, int columns, int rows)
{
    struct grid grid;
    struct point *trail;
    assert_ok(grid_create(&grid, 2 * columns + 1, 2 * rows + 1, &error));
    assert_ok(trail = allocate((size_t)columns * (size_t)rows, sizeof *trail, &error));
    grid.step = 2;
    trail[0] = any_node(random, &grid);
    grid_set(&grid, trail[0].x, trail[0].y, true);
    for (size_t count = 1; count > 0;) {
        struct point room = trail[--count];
        int first = random_below(random, 4);
        for (int turn = 0; turn < 4; turn++) {
            struct point door = point_moved(room, (first + turn) % 4, 1);
            struct point next = point_moved(room, (first + turn) % 4, 2);
            if (!grid_contains(&grid, next) || grid_open(&grid, next.x, next.y))
                continue;
            grid_set(&grid, door.x, door.y, true);
            grid_set(&grid, next.x, next.y, true);
            trail[++count] = next;
            count++;
            break;
        }
    }
    free(trail);
    return grid;
}

static struct grid flawed_maze(struct random *random, int columns, int rows, int step)
{
    struct grid grid = step == 2 ? random_maze(random, columns, rows)
                                 : random_maze(random, (columns + 1) / 2, (rows + 1) / 2);
    bool keeps_lattice = random_below(random, 2);
    scatter(random, &grid, columns * rows / 8, 1, true);
    scatter(random, &grid, 3, 1, false);
    for (int y = 0; keeps_lattice && y < grid.height; y += 2)
        for (int x = 0; x < grid.width; x += 2)
            grid_set(&grid, x, y, false);
    grid.step = step;
    return grid;
}

static struct grid littered_floor(struct random *random, int columns, int rows, int step)
{
    struct grid grid;
    assert_ok(grid_create(&grid, (columns + 1) * step - 1, (rows + 1) * step - 1, &error));
    grid.step = step;
    grid_fill(&grid, (struct rectangle){0, 0, grid.width, grid.height}, true);
    int longest = random_below(random, 2) ? 1 : 8;
    scatter(random, &grid, grid.width * grid.height / (1 + longest * longest / 2) / 2, longest,
            false);
    return grid;
}

static void add_random_posts(struct random *random, struct grid *grid)
{
    assert_ok(grid_add_posts(grid, &error));
    for (int y = 0; y < grid->height; y += 2)
        for (int x = 0; x < grid->width; x += 2)
            grid_set(grid->posts, x, y, random_below(random, 3) == 0);
}

struct grid random_map(struct random *random, int longest)
{
    int columns = 1 + random_below(random, longest);
    int rows = 1 + random_below(random, longest);
    int step = random_below(random, 3) ? 1 : 2;
    struct grid grid = random_below(random, 3) ? littered_floor(random, columns, rows, step)
                                               : flawed_maze(random, columns, rows, step);
    for (int y = 0; step == 2 && y < grid.height; y += 2)
        for (int x = 0; x < grid.width; x += 2)
            grid_set(&grid, x, y, false);
    struct point node = any_node(random, &grid);
    grid_set(&grid, node.x, node.y, true);
    if (random_below(random, 2))
        random_terrain(random, &grid);
    if (step == 2 && columns % 2)
        add_random_posts(random, &grid);
    return grid;
}

/* The largest weights need a wide field, and tenths give many ties. */
void random_weights(struct random *random, struct grid *grid)
{
    static const struct {
        uint32_t one, least, most;
    } RANGES[] = {{1, 1, 1000}, {10, 3, 30}, {10000, 1, 200000}, {10000, 10000, 10000000}};
    int range = random_below(random, COUNT_OF(RANGES));
    assert_ok(grid_add_weights(grid, &error));
    struct terrain *terrain = grid->terrain;
    terrain->one = RANGES[range].one;
    terrain->least = RANGES[range].least;
    terrain->most = RANGES[range].most;
    for (size_t i = 0; i < (size_t)grid->width * (size_t)grid->height; i++)
        terrain->weights[i] =
            terrain->least +
            (uint32_t)random_below(random, (int)(terrain->most - terrain->least + 1));
}

void random_terrain(struct random *random, struct grid *grid)
{
    if (random_below(random, 3) == 0) {
        random_weights(random, grid);
        return;
    }
    static const double COSTS[][4] = {
        {1, 2, 3, 9}, {1, 0.1, 0.5, 2.5}, {1, 0.3, 1, 1.7}, {1, 0.0625, 1.0001, 300}};
    const double *costs = COSTS[random_below(random, COUNT_OF(COSTS))];
    assert_ok(grid_add_terrain(grid, &error));
    grid->terrain->kinds = COUNT_OF(COSTS[0]);
    for (int kind = 0; kind < grid->terrain->kinds; kind++)
        grid->terrain->cost[kind] = costs[kind];
    int rarity = 1 + random_below(random, 4);
    for (size_t i = 0; i < (size_t)grid->width * (size_t)grid->height; i++)
        if (random_below(random, rarity) == 0)
            grid->terrain->kind[i] = (uint8_t)random_below(random, grid->terrain->kinds);
}

struct point random_node(struct random *random, const struct grid *grid)
{
    for (;;) {
        struct point node = any_node(random, grid);
        if (grid_open(grid, node.x, node.y))
            return node;
    }
}

struct grid random_scatter(struct random *random, int width, int height, int percent)
{
    struct grid grid;
    assert_ok(grid_create(&grid, width, height, &error));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            grid_set(&grid, x, y, random_below(random, 100) >= percent);
    return grid;
}

struct point node_numbered(const struct grid *grid, int number)
{
    return grid_node(grid, number % grid_columns(grid), number / grid_columns(grid));
}
