#include "search/passages.h"

#include <math.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "search/skeleton.h"

/* Of a passage's width. A room's corner is up to 0.7 from its middle, and the next room over 1. */
static const double ROOM_REACH = 0.75;
enum { BLUNT_SHARE = 3 }; /* So many times the layers that leave no spurs make a passage's width. */

static const double STROKE_ASPECT = 4; /* A dot, a letter or an arrow is stouter. */

bool is_within_a_room(struct point a, struct point b, int width)
{
    return point_distance(a, b) < ROOM_REACH * width;
}

/* A door is no room, and a corner that no wall meets is no island. */
static void join_rooms(struct grid *floor, const struct grid *rooms)
{
    grid_fill(floor, (struct rectangle){0, 0, floor->width, 1}, false);
    grid_fill(floor, (struct rectangle){0, floor->height - 1, floor->width, 1}, false);
    grid_fill(floor, (struct rectangle){0, 0, 1, floor->height}, false);
    grid_fill(floor, (struct rectangle){floor->width - 1, 0, 1, floor->height}, false);
    for (int y = 2; y < floor->height - 1; y += 2)
        for (int x = 2; x < floor->width - 1; x += 2)
            if (grid_open(rooms, x - 1, y) && grid_open(rooms, x + 1, y) &&
                grid_open(rooms, x, y - 1) && grid_open(rooms, x, y + 1) &&
                !grid_has_post(rooms, x, y))
                grid_set(floor, x, y, true);
}

/* A mark or a blot. One wall of a hexagon is no larger, but it is a stroke. */
static bool is_speck(const struct component *piece, struct passage_width width)
{
    if (max_int(piece->box.width, piece->box.height) >= width.cells)
        return false;
    double length = hypot(piece->box.width, piece->box.height);
    double thickness = (double)piece->size / length - 2 * width.narrowing;
    length -= 2 * width.narrowing;
    return 2 * length < width.cells || length < STROKE_ASPECT * thickness;
}

static bool fill_specks(struct grid *floor, struct passage_width width, struct error *error)
{
    struct grid walls = {0}, specks = {0};
    struct flood_fill fill = {.set = &walls, .diagonal = true};
    struct component piece;
    bool ok = grid_copy(&walls, floor, error) && grid_copy(&specks, floor, error);
    if (ok) {
        set_invert(&walls);
        set_invert(&specks);
    }
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);) {
        ok = flood_fill_take(&fill, seed, &piece, error);
        if (ok && is_speck(&piece, width))
            ok = component_move(&specks, floor, seed, true, &piece, error);
    }
    flood_fill_destroy(&fill);
    grid_destroy(&walls);
    grid_destroy(&specks);
    return ok;
}

static bool make_skeleton(struct grid *skeleton, const struct maze *maze, struct point start,
                          struct point goal, struct passage_width width, struct error *error)
{
    struct grid anchors = {0};
    if (!grid_copy(skeleton, &maze->grid, error) || !grid_create_like(&anchors, skeleton, error))
        return false;
    if (maze->grid.step == 2)
        join_rooms(skeleton, &maze->grid);
    grid_set(&anchors, start.x, start.y, true);
    grid_set(&anchors, goal.x, goal.y, true);
    for (size_t i = 0; i < maze->tunnels.count; i++) {
        struct tunnel tunnel = maze->tunnels.items[i];
        grid_set(&anchors, tunnel.from.x, tunnel.from.y, true);
        grid_set(&anchors, tunnel.to.x, tunnel.to.y, true);
    }
    bool ok = (width.cells == 0 || fill_specks(skeleton, width, error)) &&
              skeleton_thin(skeleton, &anchors, width.cells / BLUNT_SHARE, error);
    grid_destroy(&anchors);
    return ok;
}

/* The vertices are in reading order. */
static uint32_t vertex_at(const struct passages *passages, struct point at)
{
    uint32_t low = 0, high = passages->count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        struct point own = passages->items[middle].at;
        if (own.y < at.y || (own.y == at.y && own.x < at.x))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void join(struct passages *passages, uint32_t from, int way, uint32_t to)
{
    passages->items[from].next[way] = to;
    passages->items[to].next[opposite_direction(way)] = from;
}

/* Four cells in a square are no loop, so its lower side is left out. */
static void list_vertices(struct passages *passages, const struct grid *skeleton)
{
    uint32_t above = 0;
    for (int y = 0; y < skeleton->height; y++) {
        for (int x = grid_scan(skeleton, 0, y, true); x < skeleton->width;
             x = grid_scan(skeleton, x + 1, y, true)) {
            uint32_t own = passages->count++;
            passages->items[own] =
                (struct vertex){{x, y}, {NO_VERTEX, NO_VERTEX, NO_VERTEX, NO_VERTEX}};
            bool has_north = grid_open(skeleton, x, y - 1);
            if (grid_open(skeleton, x - 1, y) && !(has_north && grid_open(skeleton, x - 1, y - 1)))
                join(passages, own, WEST, own - 1);
            if (!has_north)
                continue;
            while (!point_equal(passages->items[above].at, (struct point){x, y - 1}))
                above++;
            join(passages, own, NORTH, above);
        }
    }
}

static void add_tunnels(struct passages *passages, const struct maze *maze)
{
    for (size_t i = 0; i < maze->tunnels.count; i++) {
        struct point from = maze->tunnels.items[i].from, to = maze->tunnels.items[i].to;
        if (!grid_open(&maze->grid, from.x, from.y) || !grid_open(&maze->grid, to.x, to.y))
            continue;
        int way = from.y == to.y ? WEST : NORTH;
        if (to.x > from.x || to.y > from.y)
            way += SOUTH - NORTH;
        join(passages, vertex_at(passages, from), way, vertex_at(passages, to));
    }
}

static bool is_an_end(const struct passages *passages, uint32_t vertex)
{
    return vertex == passages->start || vertex == passages->goal;
}

/* Cuts the branch that begins at a tip off its fork, if it stays within that fork's room. */
static void prune(struct passages *passages, uint32_t tip, int width)
{
    struct vertex *items = passages->items;
    for (uint32_t before = NO_VERTEX, at = tip;;) {
        int way = NORTH;
        while (way <= EAST && (items[at].next[way] == NO_VERTEX || items[at].next[way] == before))
            way++;
        if (way > EAST || !is_within_a_room(items[tip].at, items[items[at].next[way]].at, width))
            return;
        uint32_t next = items[at].next[way];
        if (vertex_degree(&items[next]) > 2 || is_an_end(passages, next)) {
            items[at].next[way] = items[next].next[opposite_direction(way)] = NO_VERTEX;
            return;
        }
        before = at;
        at = next;
    }
}

bool passages_find(struct passages *passages, const struct maze *maze, struct point start,
                   struct point goal, struct passage_width width, struct error *error)
{
    struct grid skeleton = {0};
    *passages = (struct passages){0};
    if (make_skeleton(&skeleton, maze, start, goal, width, error))
        passages->items = allocate_raw((size_t)set_count(&skeleton, grid_area(&skeleton)),
                                       sizeof *passages->items, error);
    if (passages->items)
        list_vertices(passages, &skeleton);
    grid_destroy(&skeleton);
    if (!passages->items)
        return false;
    passages->start = vertex_at(passages, start);
    passages->goal = vertex_at(passages, goal);
    add_tunnels(passages, maze);
    for (uint32_t i = 0; width.cells > 0 && i < passages->count; i++)
        if (vertex_degree(&passages->items[i]) == 1 && !is_an_end(passages, i))
            prune(passages, i, width.cells);
    return true;
}
