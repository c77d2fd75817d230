#include "generate/generate.h"

#include "base/memory.h"
#include "base/random.h"

struct generator {
    struct grid *grid;
    struct random random;
    struct error *error;
};

static bool is_carved(const struct grid *grid, struct point cell)
{
    return grid_open(grid, cell.x, cell.y);
}

static void carve(struct grid *grid, struct point room, int direction)
{
    for (int cells = 0; cells <= 2; cells++) {
        struct point cell = point_moved(room, direction, cells);
        grid_set(grid, cell.x, cell.y, true);
    }
}

static struct point random_room(struct generator *generator)
{
    int column = random_below(&generator->random, generator->grid->width / 2);
    int row = random_below(&generator->random, generator->grid->height / 2);
    return (struct point){2 * column + 1, 2 * row + 1};
}

enum { ANY_WAY = 0, NONE_LEFT = -1 };

/* A random direction to another room in which the cell `ahead` cells away is not carved. */
static int random_way(struct generator *generator, struct point room, int ahead)
{
    int ways[4], count = 0;
    for (int direction = NORTH; direction <= EAST; direction++) {
        if (!grid_contains(generator->grid, point_moved(room, direction, 2)))
            continue;
        if (ahead == ANY_WAY || !is_carved(generator->grid, point_moved(room, direction, ahead)))
            ways[count++] = direction;
    }
    return count ? ways[random_below(&generator->random, count)] : NONE_LEFT;
}

/* Growing from the newest room gives long winding passages, and from a random one short forks. */
static bool grow_tree(struct generator *generator, bool from_newest)
{
    struct points active = {0};
    struct point first = random_room(generator);
    grid_set(generator->grid, first.x, first.y, true);
    bool ok = points_add(&active, first, generator->error);
    while (ok && active.count > 0) {
        size_t at = from_newest ? active.count - 1 : random_next(&generator->random) % active.count;
        struct point room = active.items[at];
        int direction = random_way(generator, room, 2);
        if (direction == NONE_LEFT) {
            active.items[at] = active.items[--active.count];
        } else {
            carve(generator->grid, room, direction);
            ok = points_add(&active, point_moved(room, direction, 2), generator->error);
        }
    }
    free(active.items);
    return ok;
}

static size_t room_number(const struct grid *grid, struct point room)
{
    return (size_t)(room.y / 2) * (size_t)(grid->width / 2) + (size_t)(room.x / 2);
}

/* Walks at random until it meets the maze. Keeping only the last way out of each room erases the
 * loops. */
static void join_by_random_walk(struct generator *generator, uint8_t *ways, struct point first)
{
    struct grid *grid = generator->grid;
    for (struct point room = first; !is_carved(grid, room);) {
        int direction = random_way(generator, room, ANY_WAY);
        ways[room_number(grid, room)] = (uint8_t)direction;
        room = point_moved(room, direction, 2);
    }
    for (bool joined = is_carved(grid, first); !joined;) {
        int direction = ways[room_number(grid, first)];
        joined = is_carved(grid, point_moved(first, direction, 2));
        carve(grid, first, direction);
        first = point_moved(first, direction, 2);
    }
}

/* Wilson's method makes every perfect maze equally likely, whichever room it begins with. From a
 * corner, and along the long side, no walk has far to go even in a narrow strip. */
static bool grow_by_wilson(struct generator *generator)
{
    struct grid *grid = generator->grid;
    int columns = grid->width / 2, rows = grid->height / 2;
    size_t rooms = (size_t)columns * (size_t)rows;
    uint8_t *ways = allocate(rooms, 1, generator->error);
    if (!ways)
        return false;
    grid_set(grid, 1, 1, true);
    size_t across = (size_t)(columns > rows ? rows : columns);
    for (size_t i = 0; i < rooms; i++) {
        int along = 2 * (int)(i / across) + 1, aside = 2 * (int)(i % across) + 1;
        join_by_random_walk(generator, ways,
                            columns > rows ? (struct point){along, aside}
                                           : (struct point){aside, along});
    }
    free(ways);
    return true;
}

static bool is_dead_end(const struct grid *grid, struct point room)
{
    int ways = 0;
    for (int direction = NORTH; direction <= EAST; direction++)
        ways += is_carved(grid, point_moved(room, direction, 1));
    return ways == 1;
}

static void braid(struct generator *generator, int percent)
{
    struct grid *grid = generator->grid;
    for (struct point room = {1, 1}; percent > 0 && room.y < grid->height; room.y += 2) {
        for (room.x = 1; room.x < grid->width; room.x += 2) {
            if (!is_dead_end(grid, room) || random_below(&generator->random, 100) >= percent)
                continue;
            int direction = random_way(generator, room, 1);
            if (direction != NONE_LEFT)
                carve(grid, room, direction);
        }
    }
}

bool generate_maze(const struct recipe *recipe, uint64_t max_cells, struct maze *maze,
                   struct error *error)
{
    int width = 2 * recipe->columns + 1, height = 2 * recipe->rows + 1;
    struct generator generator = {&maze->grid, {recipe->seed}, error};
    if (!check_map_size((uint64_t)width, (uint64_t)height, max_cells, error) ||
        !maze_create(maze, width, height, error))
        return false;
    bool ok = recipe->style == STYLE_WILSON
                  ? grow_by_wilson(&generator)
                  : grow_tree(&generator, recipe->style == STYLE_BACKTRACKER);
    if (!ok)
        return false;
    braid(&generator, recipe->braid);
    struct point start = {1, 0}, goal = {width - 2, height - 1};
    grid_set(&maze->grid, start.x, start.y, true);
    grid_set(&maze->grid, goal.x, goal.y, true);
    return ends_add(&maze->starts, (struct end){.at = start}, error) &&
           ends_add(&maze->goals, (struct end){.at = goal}, error);
}
