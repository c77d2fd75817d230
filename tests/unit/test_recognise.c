/* A generated maze is drawn with seeded variations, recognised, and solved. The route has to pass
 * through the passages that the maze's own does, and to cross none of its walls. */
#include <string.h>

#include "base/memory.h"
#include "generate/generate.h"
#include "grid/boxes.h"
#include "image/colour.h"
#include "recognise/recognise.h"
#include "support/hints.h"
#include "support/random_maps.h"
#include "support/reference.h"
#include "support/testing.h"

enum { FINE = 3 }; /* Samples across a pixel, for soft edges. */

struct look {
    int pitch, wall, margin;
    double angle;
    uint32_t ink, paper;
    uint32_t page; /* Round the maze; 0 for the paper. */
    double shade;  /* How much of the light is lost at the far side. */
    int noise;
    bool soft, framed, marked;
};

struct shot {
    struct maze maze;
    struct look look;
    struct image image;
};

/* The maze's cell under a point of the picture. It may lie beyond the maze. */
static struct point cell_under(const struct shot *shot, double x, double y)
{
    const struct look *look = &shot->look;
    double dx = x - shot->image.width / 2.0, dy = y - shot->image.height / 2.0;
    double along[2] = {dx * cos(look->angle) - dy * sin(look->angle),
                       dx * sin(look->angle) + dy * cos(look->angle)};
    int rooms[2] = {shot->maze.width / 2, shot->maze.height / 2}, cell[2];
    for (int axis = 0; axis < 2; axis++) {
        double from_edge = along[axis] + (rooms[axis] * look->pitch + look->wall) / 2.0;
        int room = (int)floor(from_edge / look->pitch);
        cell[axis] = 2 * room + (from_edge - room * look->pitch >= look->wall);
    }
    return (struct point){cell[0], cell[1]};
}

static bool is_wall(const struct shot *shot, struct point cell)
{
    return grid_contains(&shot->maze.grid, cell) && !grid_open(&shot->maze.grid, cell.x, cell.y);
}

static uint32_t colour_under(const struct shot *shot, int x, int y)
{
    const struct look *look = &shot->look;
    struct point cell = cell_under(shot, x + 0.5, y + 0.5);
    int samples = look->soft ? FINE : 1, walls = 0;
    int from_edge =
        min_int(min_int(x, shot->image.width - 1 - x), min_int(y, shot->image.height - 1 - y));
    if (look->framed && from_edge / 2 == 1)
        return look->ink;
    if (look->marked && point_equal(cell, shot->maze.starts.items->at))
        return 0x00c800;
    if (look->marked && point_equal(cell, shot->maze.goals.items->at))
        return 0xe60000;
    if (look->page && !grid_contains(&shot->maze.grid, cell))
        return look->page;
    for (int across = 0; across < samples; across++)
        for (int down = 0; down < samples; down++)
            walls += is_wall(
                shot, cell_under(shot, x + (across + 0.5) / samples, y + (down + 0.5) / samples));
    return colour_mix(look->paper, look->ink, walls * OPAQUE / (samples * samples));
}

static void draw(struct shot *shot, struct random *random)
{
    const struct look *look = &shot->look;
    int across = shot->maze.width / 2 * look->pitch + look->wall,
        down = shot->maze.height / 2 * look->pitch + look->wall;
    double cosine = fabs(cos(look->angle)), sine = fabs(sin(look->angle));
    int width = (int)ceil(across * cosine + down * sine) + 2 * look->margin;
    int height = (int)ceil(across * sine + down * cosine) + 2 * look->margin;
    assert_ok(image_create(&shot->image, width, height, DEPTH_RGB, &error));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int dimming =
                (int)(OPAQUE * look->shade * x / width) + random_below(random, look->noise + 1);
            colour_store(image_row(&shot->image, y) + 3 * x,
                         colour_mix(colour_under(shot, x, y), BLACK, dimming));
        }
    }
}

static struct route solve(const struct maze *maze)
{
    struct rules rules = {.moves = 4, .range = INFINITY};
    struct point from = maze_node_at(maze, maze->starts.items->at),
                 to = maze_node_at(maze, maze->goals.items->at);
    struct route route;
    assert_ok(search_route(&maze->grid, &rules, (struct nodes){&from, 1}, (struct nodes){&to, 1},
                           &route, NULL, &error));
    return route;
}

static void assert_follows(const struct shot *shot, const struct route *got,
                           const struct route *want, uint64_t seed)
{
    struct grid passed;
    assert_ok(grid_create_like(&passed, &shot->maze.grid, &error));
    for (size_t i = 0; i < got->count; i++) {
        struct point cell = cell_under(shot, got->nodes[i].x + 0.5, got->nodes[i].y + 0.5);
        if (is_wall(shot, cell))
            fail_msg("seed %d: crosses a wall at %d,%d", (int)seed, got->nodes[i].x,
                     got->nodes[i].y);
        if (grid_contains(&passed, cell))
            grid_set(&passed, cell.x, cell.y, true);
    }
    for (size_t i = 1; i + 1 < want->count; i++)
        if ((want->nodes[i].x + want->nodes[i].y) % 2 &&
            !grid_open(&passed, want->nodes[i].x, want->nodes[i].y))
            fail_msg("seed %d: misses the cell %d,%d", (int)seed, want->nodes[i].x,
                     want->nodes[i].y);
    grid_destroy(&passed);
}

static void move_ends_inside(struct maze *maze)
{
    struct end *ends[] = {maze->starts.items, maze->goals.items};
    for (int i = 0; i < 2; i++) {
        grid_set(&maze->grid, ends[i]->at.x, ends[i]->at.y, false);
        ends[i]->at.y += i ? -1 : 1;
    }
}

typedef void look_chooser(struct look *look, struct random *random);

/* With `blocked`, a wall is put across the route. Returns how many had a lattice of rooms. */
static int try_looks(look_chooser *choose, int count, bool blocked)
{
    int lattices = 0;
    for (uint64_t seed = 0; seed < (uint64_t)count; seed++) {
        struct random random = {seed};
        struct recipe recipe = {6 + (int)seed % 7, 6 + (int)seed % 5, seed, (enum style)(seed % 3),
                                0};
        struct shot shot = {
            .look = {.pitch = 12 + random_below(&random, 9), .ink = BLACK, .paper = WHITE}};
        struct picture_mazes mazes;
        struct hints hints = plain_hints(UINT32_MAX);

        shot.look.wall = 2 + random_below(&random, 3);
        shot.look.margin = random_below(&random, 30);
        choose(&shot.look, &random);
        assert_ok(generate_maze(&recipe, UINT32_MAX, &shot.maze, &error));
        if (shot.look.marked)
            move_ends_inside(&shot.maze);
        struct route want = solve(&shot.maze);
        struct point middle = want.nodes[(want.count / 2 & ~(size_t)1) + shot.look.marked];
        grid_set(&shot.maze.grid, middle.x, middle.y, !blocked);
        draw(&shot, &random);
        assert_ok(recognise(&shot.image, &hints, &mazes, &error));
        if (mazes.items->is_refused)
            fail_msg("seed %d: %s", (int)seed, mazes.items->refusal.message);
        struct maze pixels = mazes.items->pixels, lattice = mazes.items->lattice;
        struct route got = solve(&pixels);
        if (got.found == blocked)
            fail_msg("seed %d: %s", (int)seed, blocked ? "found a route" : "found no route");
        if (!blocked)
            assert_follows(&shot, &got, &want, seed);
        lattices += lattice.grid.step == 2 &&
                    grid_words(&lattice.grid) == grid_words(&shot.maze.grid) &&
                    memcmp(lattice.grid.bits, shot.maze.grid.bits,
                           grid_words(&lattice.grid) * sizeof(uint64_t)) == 0;
        route_destroy(&got);
        route_destroy(&want);
        picture_mazes_destroy(&mazes);
        maze_destroy(&shot.maze);
        image_destroy(&shot.image);
    }
    return lattices;
}

static void clean(struct look *look, struct random *random)
{
    static const uint32_t PAIRS[][2] = {{BLACK, WHITE},
                                        {0xb0b0b0, WHITE},
                                        {0x2050c8, 0xfff0c0},
                                        {0xf0f0f0, 0x101828},
                                        {0x1e3cff, BLACK}};
    const uint32_t *pair = PAIRS[random_below(random, COUNT_OF(PAIRS))];
    look->ink = pair[0];
    look->paper = pair[1];
    look->margin += 2;
}

static void framed(struct look *look, struct random *random)
{
    look->framed = true;
    look->margin = 2 * look->pitch + random_below(random, 20);
}

static void marked(struct look *look, struct random *random)
{
    look->marked = true;
    look->noise = random_below(random, 8);
}

static void on_a_board(struct look *look, struct random *random)
{
    look->marked = true;
    look->wall = 1;
    look->paper = 0xb4b4b4;
    look->ink = 0x606060;
    look->page = WHITE;
    look->margin = 30 + random_below(random, 30);
}

static void blocks(struct look *look, struct random *random)
{
    look->marked = true;
    look->wall = 6 + random_below(random, 6);
    look->pitch = 2 * look->wall;
}

/* Either tone makes a maze that joins the marks. */
static void light_blocks(struct look *look, struct random *random)
{
    blocks(look, random);
    look->ink = 0xc8c8c8;
    look->paper = 0x1e1e1e;
    look->page = 0x303030;
    look->framed = true;
    look->margin = 40;
}

static void in_the_hue_of_a_mark(struct look *look, struct random *random)
{
    look->marked = look->soft = true;
    look->ink = random_below(random, 2) ? 0x226e28 : 0x963232;
    look->paper = 0xf0e8d8;
}

static void turned(struct look *look, struct random *random)
{
    look->soft = true;
    look->angle = random_below(random, 628) / 100.0;
}

static void photographed(struct look *look, struct random *random)
{
    turned(look, random);
    look->ink = 0x383430;
    look->paper = 0xe0dcd0;
    look->shade = 0.3 + random_below(random, 30) / 100.0;
    look->noise = 4 + random_below(random, 12);
}

TEST(clean_pictures_of_any_colours_give_back_their_rooms)
{
    assert_int_equal(try_looks(clean, 40, false), 40);
}

TEST(a_frame_is_no_wall)
{
    assert_int_equal(try_looks(framed, 15, false), 15);
}

TEST(coloured_cells_are_the_ends_of_a_closed_maze)
{
    assert_int_equal(try_looks(marked, 15, false), 15);
}

TEST(the_page_round_a_board_is_not_its_floor)
{
    try_looks(on_a_board, 15, false);
}

TEST(the_outer_wall_is_no_way_between_marks)
{
    try_looks(light_blocks, 15, false);
    try_looks(blocks, 15, true);
    try_looks(light_blocks, 15, true);
}

TEST(a_mark_may_be_a_purer_colour_of_the_walls_hue)
{
    try_looks(in_the_hue_of_a_mark, 15, false);
}

TEST(mazes_are_solved_at_any_angle)
{
    try_looks(turned, 20, false);
}

TEST(shade_and_noise_change_nothing)
{
    try_looks(photographed, 20, false);
}

TEST(a_maze_with_no_route_is_given_none)
{
    look_chooser *const choosers[] = {clean, framed, marked, turned, photographed};
    for (int i = 0; i < 5; i++)
        try_looks(choosers[i], 10, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_pictures_of_any_colours_give_back_their_rooms),
        cmocka_unit_test(a_frame_is_no_wall),
        cmocka_unit_test(coloured_cells_are_the_ends_of_a_closed_maze),
        cmocka_unit_test(the_page_round_a_board_is_not_its_floor),
        cmocka_unit_test(the_outer_wall_is_no_way_between_marks),
        cmocka_unit_test(a_mark_may_be_a_purer_colour_of_the_walls_hue),
        cmocka_unit_test(mazes_are_solved_at_any_angle),
        cmocka_unit_test(shade_and_noise_change_nothing),
        cmocka_unit_test(a_maze_with_no_route_is_given_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
