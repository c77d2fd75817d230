/* A breadth-first tree of the passages holds the route. Each edge that is not in the tree closes a
 * loop, and that loop gives another route if its two ends hang from different places of the route.
 */
#include "search/measure/stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grid/exits.h"
#include "grid/grid.h"
#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "grid/tiles.h"

/* Thinning a set to lines that are one cell wide. Each round takes a layer off the north, west,
 * south and east in turn. It looks only at the cells beside those that the round before took. */

struct thinner {
    struct grid *set;
    const struct grid *anchors;
    struct points now, next, doomed;
    struct grid listed; /* In `next`. */
};

static bool holds(const struct grid *set, struct point at, int direction)
{
    struct point cell = point_moved(at, direction, 1);
    return grid_open(set, cell.x, cell.y);
}

static int count_neighbours(const struct grid *set, struct point at)
{
    return holds(set, at, NORTH) + holds(set, at, WEST) + holds(set, at, SOUTH) +
           holds(set, at, EAST);
}

/* Whether taking it parts nothing and opens no hole: Yokoi's connectivity number is 1. */
static inline bool is_simple(const struct grid *set, struct point at)
{
    unsigned around = cells_round(set, at), sides = around & 15;
    /* A side begins a new piece unless it is joined to the next by the corner between them. */
    unsigned pieces = sides & ~(around >> NORTH_WEST & (sides >> 1 | sides << 3));
    return pieces != 0 && (pieces & (pieces - 1)) == 0;
}

static bool list_cell(struct thinner *thinner, struct point at, struct error *error)
{
    if (!grid_open(thinner->set, at.x, at.y) || grid_open(&thinner->listed, at.x, at.y) ||
        grid_open(thinner->anchors, at.x, at.y) || !is_simple(thinner->set, at))
        return true;
    grid_set(&thinner->listed, at.x, at.y, true);
    return points_add(&thinner->next, at, error);
}

static bool take_layer(struct thinner *thinner, int side, bool keeps_ends, struct error *error)
{
    struct grid *set = thinner->set;
    thinner->doomed.count = 0;
    for (size_t i = 0; i < thinner->now.count; i++) {
        struct point at = thinner->now.items[i];
        if (!grid_open(set, at.x, at.y) || holds(set, at, side))
            continue;
        bool is_kept = keeps_ends && count_neighbours(set, at) == 1;
        if (!is_kept && !points_add(&thinner->doomed, at, error))
            return false;
    }
    for (size_t i = 0; i < thinner->doomed.count; i++) {
        struct point at = thinner->doomed.items[i];
        if (!is_simple(set, at))
            continue;
        grid_set(set, at.x, at.y, false);
        for (int way = NORTH; way <= NORTH_EAST; way++)
            if (!list_cell(thinner, point_moved(at, way, 1), error))
                return false;
    }
    return true;
}

static void begin_round(struct thinner *thinner)
{
    struct points spare = thinner->now;
    thinner->now = thinner->next;
    thinner->next = spare;
    thinner->next.count = 0;
    for (size_t i = 0; i < thinner->now.count; i++)
        grid_set(&thinner->listed, thinner->now.items[i].x, thinner->now.items[i].y, false);
}

/* Keeps the anchors, the ends of lines, and how the set is joined side to side and goes round its
 * holes. The ends of lines wear away too in the first `blunt_rounds` layers, so that a rough edge
 * grows no spurs. The time is linear. */
static bool skeleton_thin(struct grid *set, const struct grid *anchors, int blunt_rounds,
                          struct error *error)
{
    struct thinner thinner = {.set = set, .anchors = anchors};
    bool ok = grid_create_like(&thinner.listed, set, error);
    for (int y = 0; ok && y < set->height; y++)
        for (int x = grid_scan(set, 0, y, true); ok && x < set->width;
             x = grid_scan(set, x + 1, y, true))
            ok = list_cell(&thinner, (struct point){x, y}, error);
    for (int round = 0; ok && thinner.next.count > 0; round++) {
        begin_round(&thinner);
        for (int side = NORTH; ok && side <= EAST; side++)
            ok = take_layer(&thinner, side, round >= blunt_rounds, error);
    }
    free(thinner.now.items);
    free(thinner.next.items);
    free(thinner.doomed.items);
    grid_destroy(&thinner.listed);
    return ok;
}

/* The passages of one region, as a graph along their middles. */

#define NO_VERTEX UINT32_MAX

struct vertex {
    struct point at;
    uint32_t next[4]; /* By direction; or NO_VERTEX. */
};

/* It has a cycle for each island of wall, or each loop through a tunnel. */
struct passages {
    struct vertex *items; /* Some are not joined to the start. */
    uint32_t count, start, goal;
};

/* For a grid of a picture's pixels, of which specks and shallow bays are left out. Otherwise 0. */
struct passage_width {
    int cells;
    double narrowing; /* By which the grid has each side of a wall too thick. */
};

static inline int vertex_degree(const struct vertex *vertex)
{
    int degree = 0;
    for (int way = NORTH; way <= EAST; way++)
        degree += vertex->next[way] != NO_VERTEX;
    return degree;
}

/* Of a passage's width. A room's corner is up to 0.7 from its middle, and the next room over 1. */
static const double ROOM_REACH = 0.75;
enum { BLUNT_SHARE = 3 }; /* So many times the layers that leave no spurs make a passage's width. */

static const double STROKE_ASPECT = 4; /* A dot, a letter or an arrow is stouter. */

/* Whether two places of a picture are too near to be in different rooms. */
static bool is_within_a_room(struct point a, struct point b, int width)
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

/* `start` and `goal` are open nodes. The caller frees the items, also after a failure. */
static bool passages_find(struct passages *passages, const struct maze *maze, struct point start,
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
