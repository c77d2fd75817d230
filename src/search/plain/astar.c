/* A*, from the goals to the starts, and then a walk back.
 *
 * A node is queued once for each way in, and gets its distance when it first leaves the queue. So
 * the search reads only sets of bits, which stay in the cache.
 *
 * The route must be the one that a field would give: the first of the cheapest when routes are
 * sorted by their directions. The walk takes the first neighbour whose distance fits. The search
 * may have stopped before some nodes whose total is exactly the route's cost, so among those the
 * walk goes depth first, and turns back where it finds no way on. */
#include "search/plain/astar.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/grid.h"
#include "grid/sets/sets.h"
#include "search/engine.h"
#include "search/radix_heap.h"
#include "search/rules/state_route.h"

/* Dial's queue of nodes, for keys that are small whole numbers. No key may be less than the last
 * that left, or DIAL_BUCKETS more. Of equal keys the newest leaves first. */

enum { DIAL_BUCKETS = 256 }; /* With more, a narrow passage would pass too many empty ones. */

/* Starts zeroed. */
struct bucket_queue {
    struct points buckets[DIAL_BUCKETS];
    uint64_t least;
    size_t count;
};

/* Adds the node if it is `wanted`. A branch on that would often be mispredicted. */
static inline bool bucket_queue_push(struct bucket_queue *queue, uint64_t key, struct point node,
                                     bool wanted, struct error *error)
{
    struct points *bucket = &queue->buckets[key % DIAL_BUCKETS];
    if (bucket->count == bucket->capacity &&
        !reserve(&bucket->items, &bucket->capacity, bucket->count + 1, sizeof node, error))
        return false;
    bucket->items[bucket->count] = node;
    bucket->count += wanted;
    queue->count += wanted;
    return true;
}

/* The queue must not be empty. The node's key is left in `least`. */
static inline struct point bucket_queue_pop(struct bucket_queue *queue)
{
    struct points *bucket;
    while ((bucket = &queue->buckets[queue->least % DIAL_BUCKETS])->count == 0)
        queue->least++;
    queue->count--;
    return bucket->items[--bucket->count];
}

static inline void bucket_queue_clear(struct bucket_queue *queue, uint64_t least)
{
    for (size_t i = 0; i < DIAL_BUCKETS; i++)
        queue->buckets[i].count = 0;
    queue->count = 0;
    queue->least = least;
}

static inline void bucket_queue_destroy(struct bucket_queue *queue)
{
    for (size_t i = 0; i < DIAL_BUCKETS; i++)
        free(queue->buckets[i].items);
}

/* A*'s estimate on a plain map: the distance to the nearest of some nodes, if there were no walls
 * and all ground were the cheapest. */

/* More nodes than this share boxes, so that an estimate takes constant time. */
enum { MAX_ESTIMATE_BOXES = 8 };

struct estimate {
    struct node_box {
        struct point least, most;
    } boxes[MAX_ESTIMATE_BOXES]; /* Every node lies in one. */
    size_t count;
    uint64_t straight, aside; /* Of a cell along the longer axis, and along the shorter. */
    int halve;
};

static inline uint64_t estimate_to_box(const struct estimate *estimate, const struct node_box *box,
                                       struct point node)
{
    int dx = max_int(max_int(box->least.x - node.x, node.x - box->most.x), 0) >> estimate->halve;
    int dy = max_int(max_int(box->least.y - node.y, node.y - box->most.y), 0) >> estimate->halve;
    return (uint64_t)max_int(dx, dy) * estimate->straight +
           (uint64_t)min_int(dx, dy) * estimate->aside;
}

/* There must be a node. */
static inline uint64_t estimate_from(const struct estimate *estimate, struct point node)
{
    uint64_t least = estimate_to_box(estimate, estimate->boxes, node);
    for (size_t i = 1; i < estimate->count; i++) {
        uint64_t own = estimate_to_box(estimate, &estimate->boxes[i], node);
        least = own < least ? own : least;
    }
    return least;
}

static struct estimate estimate_to(struct nodes nodes, const struct grid *grid,
                                   const struct move_costs *move_costs)
{
    uint64_t aside =
        move_costs->diagonal ? move_costs->diagonal - move_costs->straight : move_costs->straight;
    struct estimate estimate = {.straight = (uint64_t)move_costs->straight * move_costs->least,
                                .aside = aside * move_costs->least,
                                .halve = grid->step - 1};
    size_t share = (nodes.count + MAX_ESTIMATE_BOXES - 1) / MAX_ESTIMATE_BOXES;
    for (size_t i = 0; i < nodes.count; i++) {
        struct point node = nodes.items[i];
        struct node_box *box = &estimate.boxes[i / share];
        if (i % share == 0)
            estimate.boxes[estimate.count++] = (struct node_box){node, node};
        box->least = (struct point){min_int(box->least.x, node.x), min_int(box->least.y, node.y)};
        box->most = (struct point){max_int(box->most.x, node.x), max_int(box->most.y, node.y)};
    }
    return estimate;
}

struct router {
    const struct grid *grid;
    struct rules rules;
    struct effort effort; /* Under a topology, in place of all that follows. */

    struct move_costs move_costs;
    uint64_t limit;

    struct grid closed, tried; /* By the search, and by the walk. */
    struct grid ends;          /* The starts during the search, and the goals during the walk. */
    /* Of the closed nodes, by grid_node_number(). Only neighbours are compared, so where moves are
     * cheap the low byte is enough. One of the two is NULL. */
    uint64_t *distances;
    uint8_t *low_bytes;
    size_t explored;       /* How many nodes are closed or tried. */
    struct point *touched; /* The first of those, for the next search to clear. */
    size_t most_touched;
    struct estimate to_starts, to_goals;

    bool has_small_keys; /* Then the first queue is used, and else the second. */
    bool is_simple;      /* It also has one start, 4 moves and no rooms. */
    struct bucket_queue buckets;
    struct radix_heap heap;
};

struct router *router_create(const struct grid *grid, const struct rules *rules,
                             struct error *error)
{
    struct router *router = allocate(1, sizeof *router, error);
    if (!router)
        return NULL;
    router->grid = grid;
    router->rules = *rules;
    router->rules.algorithm = ALGORITHM_ASTAR;
    if (rules->topology)
        return router;
    move_costs_init(&router->move_costs, grid->terrain, rules->moves);
    router->limit = move_costs_limit(&router->move_costs, rules->range);
    size_t nodes = grid_node_count(grid);
    /* A move adds its own cost to a total, and at most as much again to the estimate. */
    if (2 * costliest_move(&router->move_costs) < DIAL_BUCKETS)
        router->low_bytes = allocate_raw(nodes, sizeof *router->low_bytes, error);
    else
        router->distances = allocate_raw(nodes, sizeof *router->distances, error);
    router->most_touched = grid_words(grid);
    router->touched = allocate_raw(router->most_touched, sizeof *router->touched, error);
    if ((router->distances || router->low_bytes) && router->touched &&
        grid_create_like(&router->closed, grid, error) &&
        grid_create_like(&router->tried, grid, error) &&
        grid_create_like(&router->ends, grid, error))
        return router;
    router_destroy(router);
    return NULL;
}

void router_destroy(struct router *router)
{
    if (!router)
        return;
    grid_destroy(&router->closed);
    grid_destroy(&router->tried);
    grid_destroy(&router->ends);
    free(router->distances);
    free(router->low_bytes);
    free(router->touched);
    bucket_queue_destroy(&router->buckets);
    radix_heap_destroy(&router->heap);
    free(router);
}

static void mark_ends(struct router *router, struct nodes ends, bool marked)
{
    for (size_t i = 0; i < ends.count; i++)
        grid_set(&router->ends, ends.items[i].x, ends.items[i].y, marked);
}

static inline void touch(struct router *router, struct grid *set, struct point node)
{
    if (router->explored < router->most_touched)
        router->touched[router->explored] = node;
    router->explored++;
    grid_set(set, node.x, node.y, true);
}

static inline void close_node(struct router *router, struct point node, uint64_t distance)
{
    size_t number = grid_node_number(router->grid, node);
    touch(router, &router->closed, node);
    if (router->low_bytes)
        router->low_bytes[number] = (uint8_t)distance;
    else
        router->distances[number] = distance;
}

static void forget_search(struct router *router)
{
    if (router->explored > router->most_touched) {
        grid_fill(&router->closed, grid_area(router->grid), false);
        grid_fill(&router->tried, grid_area(router->grid), false);
        router->explored = 0;
    }
    while (router->explored > 0) {
        struct point node = router->touched[--router->explored];
        grid_set(&router->closed, node.x, node.y, false);
        grid_set(&router->tried, node.x, node.y, false);
    }
}

static void begin_search(struct router *router, struct nodes starts, struct nodes goals)
{
    forget_search(router);
    router->to_starts = estimate_to(starts, router->grid, &router->move_costs);
    router->to_goals = estimate_to(goals, router->grid, &router->move_costs);
    router->has_small_keys = goals.count == 1 && router->low_bytes;
    router->is_simple = router->has_small_keys && starts.count == 1 && router->grid->step == 1 &&
                        router->rules.moves == 4;
    bucket_queue_clear(&router->buckets, estimate_from(&router->to_starts, goals.items[0]));
    radix_heap_clear(&router->heap);
}

static inline bool offer(struct router *router, struct point node, uint64_t distance, bool wanted,
                         struct error *error)
{
    if (!router->has_small_keys && !wanted)
        return true;
    uint64_t total = distance + estimate_from(&router->to_starts, node);
    if (router->has_small_keys)
        return bucket_queue_push(&router->buckets, total, node, wanted, error);
    return radix_heap_push(&router->heap, (struct heap_entry){total, point_pack(node)}, error);
}

/* The usual case, with no branch for each neighbour. A move changes the estimate by one cell. */
static inline bool expand_simply(struct router *router, struct point node, uint64_t total,
                                 struct error *error)
{
    struct point start = router->to_starts.boxes->least;
    uint64_t level = total + move_distance(&router->move_costs, router->grid, node, NORTH);
    uint64_t nearer = level - router->to_starts.straight,
             further = level + router->to_starts.straight;
    unsigned ways = node_exits(router->grid, node, 4) & ~node_exits(&router->closed, node, 4);
    struct bucket_queue *queue = &router->buckets;
    int x = node.x, y = node.y;
    return bucket_queue_push(queue, y > start.y ? nearer : further, (struct point){x, y - 1},
                             ways >> NORTH & 1, error) &&
           bucket_queue_push(queue, x > start.x ? nearer : further, (struct point){x - 1, y},
                             ways >> WEST & 1, error) &&
           bucket_queue_push(queue, y < start.y ? nearer : further, (struct point){x, y + 1},
                             ways >> SOUTH & 1, error) &&
           bucket_queue_push(queue, x < start.x ? nearer : further, (struct point){x + 1, y},
                             ways >> EAST & 1, error);
}

static inline bool expand(struct router *router, struct point node, uint64_t here,
                          struct error *error)
{
    const struct grid *grid = router->grid;
    uint64_t straight = here + move_distance(&router->move_costs, grid, node, NORTH);
    unsigned ways = node_exits(grid, node, router->rules.moves);
    for (; ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, grid->step);
        uint64_t distance = straight;
        if (direction >= NORTH_WEST)
            distance = here + move_distance(&router->move_costs, grid, node, direction);
        if (!offer(router, next, distance, !grid_open(&router->closed, next.x, next.y), error))
            return false;
    }
    return true;
}

static inline bool take_least(struct router *router, struct point *node, uint64_t *total,
                              struct error *error)
{
    struct heap_entry least;
    if (router->has_small_keys) {
        *node = bucket_queue_pop(&router->buckets);
        *total = router->buckets.least;
        return true;
    }
    if (!radix_heap_pop(&router->heap, &least, error))
        return false;
    *node = point_unpack(least.item);
    *total = least.key;
    return true;
}

/* Leaves `cheapest` alone unless it reaches a start. */
static bool find_cheapest(struct router *router, struct nodes goals, uint64_t *cheapest,
                          struct error *error)
{
    for (size_t i = 0; i < goals.count; i++)
        if (!offer(router, goals.items[i], 0, true, error))
            return false;
    while (router->buckets.count + router->heap.count > 0) {
        struct point node;
        uint64_t total;
        if (!take_least(router, &node, &total, error))
            return false;
        if (grid_open(&router->closed, node.x, node.y))
            continue;
        if (total > router->limit)
            break;
        if (total > LONGEST_DISTANCE)
            return move_costs_overflow(error);
        uint64_t distance = total - estimate_from(&router->to_starts, node);
        close_node(router, node, distance);
        if (distance == total && grid_open(&router->ends, node.x, node.y)) {
            *cheapest = distance;
            break;
        }
        if (!(router->is_simple ? expand_simply(router, node, total, error)
                                : expand(router, node, distance, error)))
            return false;
    }
    return true;
}

static bool has_distance(const struct router *router, struct point node, uint64_t distance)
{
    size_t number = grid_node_number(router->grid, node);
    return router->low_bytes ? router->low_bytes[number] == (uint8_t)distance
                             : router->distances[number] == distance;
}

/* Whether the node may be just `distance` from a goal. */
static bool is_worth_trying(const struct router *router, struct point node, uint64_t distance,
                            uint64_t cheapest)
{
    if (grid_open(&router->closed, node.x, node.y))
        return has_distance(router, node, distance);
    return !grid_open(&router->tried, node.x, node.y) &&
           distance + estimate_from(&router->to_starts, node) == cheapest &&
           distance >= estimate_from(&router->to_goals, node);
}

/* Moves `node` and its `distance` on to its first neighbour that is worth trying, if any. */
static bool advance(const struct router *router, struct point *node, uint64_t *distance,
                    uint64_t cheapest)
{
    const struct grid *grid = router->grid;
    for (unsigned ways = node_exits(grid, *node, router->rules.moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(*node, direction, grid->step);
        uint64_t move = move_distance(&router->move_costs, grid, next, direction);
        if (move <= *distance && is_worth_trying(router, next, *distance - move, cheapest)) {
            *node = next;
            *distance -= move;
            return true;
        }
    }
    return false;
}

/* The walk from one start. The route's nodes are the stack, and are left empty if no cheapest
 * route begins here. */
static bool find_first(struct router *router, struct point node, uint64_t cheapest,
                       struct route *route, size_t *capacity, struct error *error)
{
    for (uint64_t distance = cheapest;;) {
        if (!grid_open(&router->closed, node.x, node.y))
            touch(router, &router->tried, node);
        if (!reserve(&route->nodes, capacity, route->count + 1, sizeof *route->nodes, error))
            return false;
        route->nodes[route->count++] = node;
        if (distance == 0 && grid_open(&router->ends, node.x, node.y))
            return true;
        while (!advance(router, &node, &distance, cheapest)) {
            if (--route->count == 0)
                return true;
            struct point before = route->nodes[route->count - 1];
            bool is_diagonal = before.x != node.x && before.y != node.y;
            distance += move_distance(&router->move_costs, router->grid, node,
                                      is_diagonal ? NORTH_WEST : NORTH);
            node = before;
        }
    }
}

static bool build_route(struct router *router, struct nodes starts, uint64_t cheapest,
                        struct route *route, struct error *error)
{
    size_t capacity = 0;
    for (const struct point *start = starts.items; route->count == 0; start++) {
        if (is_worth_trying(router, *start, cheapest, cheapest) &&
            !find_first(router, *start, cheapest, route, &capacity, error)) {
            route_destroy(route);
            return false;
        }
    }
    route_finish(route, move_costs_to_cost(&router->move_costs, cheapest));
    return true;
}

bool astar_route(struct router *router, struct nodes starts, struct nodes goals,
                 struct route *route, struct error *error)
{
    if (router->rules.topology)
        return state_route(router->grid, &router->rules, starts, goals, route, &router->effort,
                           error);
    *route = (struct route){.from = starts.items[0]};
    if (goals.count == 0)
        return true;
    uint64_t cheapest = UNREACHED;
    begin_search(router, starts, goals);
    mark_ends(router, starts, true);
    bool ok = find_cheapest(router, goals, &cheapest, error);
    mark_ends(router, starts, false);
    mark_ends(router, goals, true);
    ok = ok && (cheapest == UNREACHED || build_route(router, starts, cheapest, route, error));
    mark_ends(router, goals, false);
    return ok;
}

size_t astar_count_explored(const struct router *router)
{
    return router->rules.topology ? router->effort.states : router->explored;
}

void astar_mark_explored(const struct router *router, struct grid *explored)
{
    set_add(explored, &router->closed);
    set_add(explored, &router->tried);
}

bool router_find(struct router *router, struct point from, struct point to, struct route *route,
                 struct error *error)
{
    return astar_route(router, (struct nodes){&from, 1}, (struct nodes){&to, 1}, route, error);
}
