/* A breadth-first tree of the passages holds the route. Each edge that is not in the tree closes a
 * loop, and that loop gives another route if its two ends hang from different places of the route.
 */
#include "search/stats.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "grid/tiles.h"
#include "search/passages.h"

enum {
    NARROWEST_IN_PIXELS = 2, /* Cells across a passage. With fewer, a cell is a room. */
    TILES_ACROSS = 6, /* A wide passage is measured on tiles, of which so many show its shape. */
    END_REACH = 2,    /* In those tiles: how far an end may be from one that is floor. */
    STRIDES_PER_WIDTH = 3, /* Longer strides would cut the corners. */
    SLOPE_STRIDE = 4,      /* Cells. A stride of this length follows a slope, and not its steps. */
};
/* A pitch of this many widths has walls as thick as blocks. Each block is then a step, as in text.
 * It is 2 at best, and less where a blur has widened the floor. */
static const double PITCH_OF_BLOCKS = 1.6;

static const double MUCH_WIDER = 1.15; /* A width that grows by less has settled. */
enum { MAX_ROUNDS = 4 };

/* In cells, for a grid of a picture's pixels. All are 0 where a node is a room. */
struct room_size {
    int width; /* Of a passage. */
    double pitch, narrowing;
};

struct tree {
    const struct passages *passages;
    uint32_t *order, count; /* The vertices that are reached. */
    uint32_t *parent;       /* The start is its own. */
    uint32_t *root;         /* The nearest ancestor on the route. */
};

static void grow(struct tree *tree)
{
    const struct passages *passages = tree->passages;
    tree->order[tree->count++] = tree->parent[passages->start] = passages->start;
    for (uint32_t i = 0; i < tree->count; i++) {
        for (int way = NORTH; way <= EAST; way++) {
            uint32_t next = passages->items[tree->order[i]].next[way];
            if (next != NO_VERTEX && tree->parent[next] == NO_VERTEX) {
                tree->parent[next] = tree->order[i];
                tree->order[tree->count++] = next;
            }
        }
    }
    for (uint32_t at = passages->goal; tree->root[at] != at; at = tree->parent[at])
        tree->root[at] = at;
    for (uint32_t i = 0; i < tree->count; i++)
        if (tree->root[tree->order[i]] == NO_VERTEX)
            tree->root[tree->order[i]] = tree->root[tree->parent[tree->order[i]]];
}

static void measure_region(const struct tree *tree, struct maze_stats *stats)
{
    const struct passages *passages = tree->passages;
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t at = tree->order[i];
        const struct vertex *vertex = &passages->items[at];
        stats->dead_ends += vertex_degree(vertex) == 1 && tree->root[at] != at;
        for (int way = SOUTH; way <= EAST; way++) {
            uint32_t next = vertex->next[way];
            if (next == NO_VERTEX || tree->parent[next] == at || tree->parent[at] == next)
                continue;
            stats->loops++;
            stats->unique &= tree->root[next] == tree->root[at];
        }
    }
}

/* In a picture a crossroads thins to two forks, and a slanted line to steps. So forks within a room
 * are one, and the length is taken in strides. */
static void measure_route(const struct tree *tree, struct room_size size, struct maze_stats *stats)
{
    const struct passages *passages = tree->passages;
    struct point last_fork = passages->items[passages->goal].at, last_stride = last_fork;
    double length = 0;
    for (uint32_t at = passages->goal; at != passages->start;) {
        at = tree->parent[at];
        const struct vertex *vertex = &passages->items[at];
        int ways_on = vertex_degree(vertex) - (at != passages->start);
        if (ways_on > 1 && !is_within_a_room(vertex->at, last_fork, size.width)) {
            stats->decisions++;
            last_fork = vertex->at;
        }
        double stride = point_distance(vertex->at, last_stride);
        if (STRIDES_PER_WIDTH * stride >= size.width || at == passages->start) {
            length += stride;
            last_stride = vertex->at;
        }
    }
    if (size.width > 0)
        stats->rooms = (size_t)lround(length / size.pitch);
}

static double length_of_passages(const struct tree *tree)
{
    const struct vertex *items = tree->passages->items;
    double length = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t at = tree->order[i], back = at;
        for (int step = 0; step < SLOPE_STRIDE; step++)
            back = tree->parent[back];
        length += point_distance(items[at].at, items[back].at);
    }
    return length / SLOPE_STRIDE;
}

/* `length` gets that of all the passages, if it is not NULL. */
static bool measure(const struct maze *maze, const struct route *route, struct room_size size,
                    struct maze_stats *stats, double *length, struct error *error)
{
    struct passages passages;
    struct tree tree = {.passages = &passages};
    *stats = (struct maze_stats){.unique = true, .rooms = route->steps};
    if (passages_find(&passages, maze, route->from, route->to,
                      (struct passage_width){size.width, size.narrowing}, error))
        tree.order = allocate_raw(passages.count, 3 * sizeof *tree.order, error);
    bool ok = tree.order != NULL;
    if (ok) {
        memset(tree.order, UINT8_MAX, 3 * sizeof *tree.order * passages.count);
        tree.parent = tree.order + passages.count;
        tree.root = tree.parent + passages.count;
        grow(&tree);
        measure_region(&tree, stats);
        measure_route(&tree, size, stats);
    }
    if (ok && length)
        *length = length_of_passages(&tree);
    free(tree.order);
    free(passages.items);
    return ok;
}

/* Whatever their shape, the passages' area is their length times their width. With the walls
 * between them, it is their length times their pitch. */
static bool find_room_size(const struct maze *maze, const struct route *route, int corridor,
                           double narrowing, struct room_size *size, struct error *error)
{
    struct maze_stats rough;
    struct grid region = {0};
    struct component floor;
    double length = 0;
    bool ok = measure(maze, route, (struct room_size){corridor, corridor, narrowing}, &rough,
                      &length, error) &&
              component_copy(&region, &maze->grid, route->from, &floor, error) &&
              set_grow(&region, corridor, error);
    if (ok)
        set_invert(&region);
    ok = ok && set_grow(&region, corridor, error);
    if (ok) {
        double area =
            (double)region.width * region.height - (double)set_count(&region, grid_area(&region));
        /* A skeleton stops short of the end of each passage. */
        length += corridor * (double)(rough.dead_ends + 1) / 2;
        double width = (double)floor.size / length + 2 * narrowing;
        double pitch = area / length;
        *size = (struct room_size){max_int((int)lround(width), 1),
                                   pitch < PITCH_OF_BLOCKS * width ? pitch : pitch / 2, narrowing};
    }
    grid_destroy(&region);
    return ok;
}

static bool measure_pixels(const struct maze *maze, const struct route *route, int corridor,
                           double narrowing, struct maze_stats *stats, struct error *error)
{
    struct room_size size = {0};
    /* With too small a guess, rough walls grow spurs that make the passages seem narrow. */
    for (int round = 0; round < MAX_ROUNDS; round++, corridor = size.width) {
        if (!find_room_size(maze, route, corridor, narrowing, &size, error))
            return false;
        if (size.width < MUCH_WIDER * corridor)
            break;
    }
    return measure(maze, route, size, stats, NULL, error);
}

/* Gives `ends` the route's ends on the tiles. It is not found if the tiles part them. */
static bool find_on_tiles(const struct maze *tiled, int tile, const struct route *route,
                          struct route *ends, struct error *error)
{
    struct grid region = {0};
    struct component component;
    struct point from = {route->from.x / tile, route->from.y / tile},
                 to = {route->to.x / tile, route->to.y / tile};
    if (!set_nearest(&tiled->grid, from, END_REACH, &ends->from) ||
        !set_nearest(&tiled->grid, to, END_REACH, &ends->to))
        return true;
    bool ok = component_copy(&region, &tiled->grid, ends->from, &component, error);
    ends->found = ok && grid_open(&region, ends->to.x, ends->to.y);
    grid_destroy(&region);
    return ok;
}

bool search_stats(const struct maze *maze, const struct route *route, int corridor,
                  struct maze_stats *stats, struct error *error)
{
    if (maze->grid.step == 2 || corridor < NARROWEST_IN_PIXELS)
        return measure(maze, route, (struct room_size){0}, stats, NULL, error);
    struct maze cells = {.grid = maze->grid,
                         .width = maze->grid.width,
                         .height = maze->grid.height,
                         .tile = 1},
                tiled = {0};
    struct route ends = {0};
    int tile = (corridor - 2 * maze->narrowing) / TILES_ACROSS;
    bool ok = tile < 2 || (maze_tile(&cells, tile, 0, &tiled, error) &&
                           find_on_tiles(&tiled, tile, route, &ends, error));
    /* A tile that a wall touches is a wall, which makes each side half a tile thicker. */
    if (ok && ends.found)
        ok = measure_pixels(&tiled, &ends, corridor / tile,
                            (maze->narrowing + (tile - 1) / 2.0) / tile, stats, error);
    else if (ok)
        ok = measure_pixels(maze, route, corridor, maze->narrowing, stats, error);
    maze_destroy(&tiled);
    return ok;
}
