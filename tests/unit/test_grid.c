/* Sets, clearance and tiles, each against its definition. */
#include "app/solve/keep_away.h"
#include "base/memory.h"
#include "grid/cost_rows.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "grid/tiles.h"
#include "support/random_maps.h"
#include "support/testing.h"

static struct grid random_set(struct random *random, int percent_clear)
{
    int width = 1 + random_below(random, 140), height = 1 + random_below(random, 70);
    return random_scatter(random, width, height, percent_clear);
}

static struct rectangle random_area(struct random *random, const struct grid *grid)
{
    int x = random_below(random, grid->width), y = random_below(random, grid->height);
    int width = 1 + random_below(random, grid->width - x);
    return (struct rectangle){x, y, width, 1 + random_below(random, grid->height - y)};
}

TEST(cutting_transposing_and_counting_agree_with_single_cells)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct random random = {seed};
        struct grid set = random_set(&random, 50), turned, part;
        struct rectangle area = random_area(&random, &set), around = box_grown(area, 70);
        int64_t count = 0;
        assert_ok(set_transpose(&turned, &set, &error) && set_cut(&part, &set, around, &error));
        for (struct point at = {around.x, around.y}; at.y < box_bottom(around); at.y++) {
            for (at.x = around.x; at.x < box_right(around); at.x++) {
                bool member = grid_contains(&set, at) && grid_open(&set, at.x, at.y);
                assert_int_equal(grid_open(&part, at.x - around.x, at.y - around.y), member);
                assert_true(!grid_contains(&set, at) || grid_open(&turned, at.y, at.x) == member);
                count += member && rectangle_holds(area, at);
            }
        }
        assert_int_equal(set_count(&set, area), count);
        grid_destroy(&set);
        grid_destroy(&turned);
        grid_destroy(&part);
    }
}

static bool has_wall_within(const struct grid *grid, struct point at, double radius)
{
    struct rectangle near = box_overlap(box_around(at, (int)radius), grid_area(grid));
    for (struct point wall = {0, near.y}; wall.y < box_bottom(near); wall.y++)
        for (wall.x = near.x; wall.x < box_right(near); wall.x++)
            if (!grid_open(grid, wall.x, wall.y) && point_distance(at, wall) <= radius)
                return true;
    return false;
}

TEST(clearance_closes_just_what_is_near_a_wall_and_only_in_its_area)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        struct random random = {seed};
        struct grid grid = random_set(&random, 1 + random_below(&random, 4)), cleared;
        struct rectangle area = random_area(&random, &grid);
        double radius = random_below(&random, 20) / 2.0;
        assert_ok(grid_create_like(&cleared, &grid, &error) &&
                  grid_keep_clear(&cleared, &grid, radius, (struct wraps){0}, area, &error));
        for (struct point at = {0, 0}; at.y < grid.height; at.y++)
            for (at.x = 0; at.x < grid.width; at.x++)
                assert_int_equal(grid_open(&cleared, at.x, at.y),
                                 rectangle_holds(area, at) && !has_wall_within(&grid, at, radius));
        grid_destroy(&grid);
        grid_destroy(&cleared);
    }
}

static double distance_to_wall(const struct grid *grid, struct point cell)
{
    double least = INFINITY;
    for (struct point at = {0, 0}; at.y < grid->height; at.y++)
        for (at.x = 0; at.x < grid->width; at.x++)
            if (!grid_open(grid, at.x, at.y))
                least = fmin(least, point_distance(at, cell));
    return least;
}

TEST(keeping_away_prices_each_cell_by_its_nearest_wall)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        int width = 1 + random_below(&random, 30), height = 1 + random_below(&random, 30);
        struct grid grid = random_scatter(&random, width, height, (int)(seed % 5 * 3));
        double radius = (1 + random_below(&random, 40)) / 2.0;
        assert_ok(grid_keep_away(&grid, radius, (struct wraps){0}, &error));
        for (struct point at = {0, 0}; at.y < height; at.y++) {
            for (at.x = 0; at.x < width; at.x++) {
                double wanted = 1 + 4 * fmax(0, 1 - distance_to_wall(&grid, at) / radius);
                assert_true(fabs(grid_cost(&grid, at) - wanted) < 1.0 / COST_SCALE);
            }
        }
        grid_destroy(&grid);
    }
}

TEST(a_tile_is_a_wall_when_more_than_its_cover_is)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        struct random random = {seed};
        struct maze fine = {.grid = random_set(&random, 10), .tile = 1}, tiled;
        int size = 2 + random_below(&random, 9), cover = seed % 2 ? 0 : 10;
        fine.width = fine.grid.width;
        fine.height = fine.grid.height;
        assert_ok(maze_tile(&fine, size, cover, &tiled, &error));
        for (struct point at = {0, 0}; at.y < fine.height; at.y++) {
            for (at.x = 0; at.x < fine.width; at.x++) {
                struct point tile = maze_node_at(&tiled, at);
                struct rectangle span = maze_span(&tiled, tile);
                int64_t walls = box_area(span) - set_count(&fine.grid, span);
                assert_true(tile.x == at.x / size && tile.y == at.y / size &&
                            rectangle_holds(span, at));
                assert_int_equal(grid_open(&tiled.grid, tile.x, tile.y),
                                 100 * walls <= cover * box_area(span));
            }
        }
        maze_destroy(&fine);
        maze_destroy(&tiled);
    }
}

TEST(no_distance_in_metres_is_no_distance_in_pixels)
{
    struct units metres = {.resolution = 0.05};
    assert_true(units_to_input(&metres, 0) == 0);
    assert_true(units_to_input(&metres, 0.15) >= 3);
}

TEST(a_cost_that_is_not_finite_and_positive_is_a_wall)
{
    const double costs[] = {1.5, INFINITY, NAN, 0, -2, 7};
    struct number_rows rows = number_rows_of(costs, (int)COUNT_OF(costs), 1);
    struct maze maze = {0};
    struct notes notes = {0};
    struct error error;
    assert_true(maze_from_costs(&maze, &rows, &notes, &error));
    for (int x = 0; x < rows.width; x++)
        assert_int_equal(grid_open(&maze.grid, x, 0), x == 0 || x == 5);
    maze_destroy(&maze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_that_is_not_finite_and_positive_is_a_wall),
        cmocka_unit_test(no_distance_in_metres_is_no_distance_in_pixels),
        cmocka_unit_test(cutting_transposing_and_counting_agree_with_single_cells),
        cmocka_unit_test(clearance_closes_just_what_is_near_a_wall_and_only_in_its_area),
        cmocka_unit_test(keeping_away_prices_each_cell_by_its_nearest_wall),
        cmocka_unit_test(a_tile_is_a_wall_when_more_than_its_cover_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
