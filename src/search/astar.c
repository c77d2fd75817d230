/* A*, in two passes.
 *
 * The first is the usual one, and finds the cheapest cost. The route that it happens on need not
 * be the one that a field would give, which is the first of the cheapest when routes are sorted by
 * their directions. So a second pass looks for that one depth first, in the order of directions,
 * and turns back wherever the cost so far plus the estimate is too much or a cheaper way is known.
 * Whatever passes both tests was reached at its true distance, so no node needs a second try. */
#include "search/astar.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "search/engine.h"
#include "search/state_route.h"

/* More goals than this share boxes, so that an estimate takes constant time. */
enum { MAX_BOXES = 8 };

enum node_flag { TOUCHED = 1, GOAL = 2, EXPANDED = 4, TRIED = 8 };

struct goal_box {
    struct point least, most;
};

struct router {
    const struct grid *grid;
    struct rules rules;
    struct effort effort; /* Under a topology, in place of all that follows. */

    int moves;
    struct move_costs move_costs;
    uint64_t limit;

    /* By grid_node_number(). A distance holds only where the flags say TOUCHED. */
    uint8_t *flags;
    uint64_t *distances;

    struct point *touched; /* What the next search must clear. */
    size_t touched_count, touched_capacity;
    struct heap front;
    struct goal_box boxes[MAX_BOXES]; /* Every goal lies in one. */
    size_t box_count;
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
    router->moves = rules->moves;
    move_costs_init(&router->move_costs, grid->terrain, rules->moves);
    router->limit = move_costs_limit(&router->move_costs, rules->range);
    size_t nodes = grid_node_count(grid);
    if ((router->flags = allocate(nodes, sizeof *router->flags, error)) &&
        (router->distances = allocate_raw(nodes, sizeof *router->distances, error)))
        return router;
    router_destroy(router);
    return NULL;
}

void router_destroy(struct router *router)
{
    if (!router)
        return;
    free(router->flags);
    free(router->distances);
    free(router->touched);
    heap_destroy(&router->front);
    free(router);
}

static uint8_t *flags_of(const struct router *router, struct point node)
{
    return &router->flags[grid_node_number(router->grid, node)];
}

static uint64_t distance_of(const struct router *router, struct point node)
{
    size_t number = grid_node_number(router->grid, node);
    return router->flags[number] ? router->distances[number] : UNREACHED;
}

static bool label(struct router *router, struct point node, uint64_t distance, enum node_flag flag,
                  struct error *error)
{
    size_t number = grid_node_number(router->grid, node);
    if (!router->flags[number]) {
        if (!reserve(&router->touched, &router->touched_capacity, router->touched_count + 1,
                     sizeof *router->touched, error))
            return false;
        router->touched[router->touched_count++] = node;
    }
    router->flags[number] |= (uint8_t)(TOUCHED | flag);
    router->distances[number] = distance;
    return true;
}

/* The distance to the nearest box if there were no walls and all ground were the cheapest. */
static uint64_t estimate(const struct router *router, struct point node)
{
    const struct move_costs *move_costs = &router->move_costs;
    uint64_t turn =
        move_costs->diagonal ? move_costs->diagonal - move_costs->straight : move_costs->straight;
    uint64_t least = UNREACHED;
    for (const struct goal_box *box = router->boxes;
         box != END_OF(router->boxes, router->box_count); box++) {
        int dx = abs(node.x - clamp_int(node.x, box->least.x, box->most.x));
        int dy = abs(node.y - clamp_int(node.y, box->least.y, box->most.y));
        uint64_t length =
            (uint64_t)max_int(dx, dy) * move_costs->straight + (uint64_t)min_int(dx, dy) * turn;
        least = length < least ? length : least;
    }
    return (least >> (router->grid->step - 1)) * move_costs->least;
}

static bool begin_search(struct router *router, struct nodes goals, struct error *error)
{
    while (router->touched_count > 0)
        *flags_of(router, router->touched[--router->touched_count]) = 0;
    router->front.count = router->box_count = 0;
    size_t share = (goals.count + MAX_BOXES - 1) / MAX_BOXES;
    for (size_t i = 0; i < goals.count; i++) {
        struct point goal = goals.items[i];
        struct goal_box *box = &router->boxes[i / share];
        if (i % share == 0)
            router->boxes[router->box_count++] = (struct goal_box){goal, goal};
        box->least = (struct point){min_int(box->least.x, goal.x), min_int(box->least.y, goal.y)};
        box->most = (struct point){max_int(box->most.x, goal.x), max_int(box->most.y, goal.y)};
        if (!label(router, goal, UNREACHED, GOAL, error))
            return false;
    }
    return true;
}

/* Of equal totals, the node that looks nearest to a goal leaves the heap first. */
static bool offer(struct router *router, struct point node, uint64_t distance, struct error *error)
{
    if (distance >= distance_of(router, node))
        return true;
    uint64_t rest = estimate(router, node);
    if (distance + rest > router->limit)
        return true;
    if (distance > LONGEST_DISTANCE)
        return move_costs_overflow(error);
    uint64_t rank = rest < UINT32_MAX ? rest : UINT32_MAX;
    return label(router, node, distance, TOUCHED, error) &&
           heap_push(&router->front, distance + rest,
                     rank << 32 | grid_node_number(router->grid, node), error);
}

static bool expand(struct router *router, struct point node, struct error *error)
{
    const struct grid *grid = router->grid;
    uint64_t here = distance_of(router, node);
    for (unsigned ways = node_exits(grid, node, router->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, grid->step);
        if (!offer(router, next, here + move_distance(&router->move_costs, grid, next, direction),
                   error))
            return false;
    }
    return true;
}

/* The first pass. Leaves `cheapest` alone unless it reaches a goal. */
static bool find_cheapest(struct router *router, struct nodes starts, uint64_t *cheapest,
                          struct error *error)
{
    for (size_t i = 0; i < starts.count; i++)
        if (!offer(router, starts.items[i], 0, error))
            return false;
    uint32_t columns = (uint32_t)grid_columns(router->grid);
    while (router->front.count > 0) {
        uint32_t number = (uint32_t)heap_pop(&router->front).item;
        if (router->flags[number] & GOAL) {
            *cheapest = router->distances[number];
            break;
        }
        if (router->flags[number] & EXPANDED)
            continue;
        router->flags[number] |= EXPANDED;
        struct point node =
            grid_node(router->grid, (int)(number % columns), (int)(number / columns));
        if (!expand(router, node, error))
            return false;
    }
    return true;
}

static bool is_worth_trying(const struct router *router, struct point node, uint64_t distance,
                            uint64_t cheapest)
{
    return !(*flags_of(router, node) & TRIED) && distance <= distance_of(router, node) &&
           distance + estimate(router, node) <= cheapest;
}

/* Moves `node` and its `distance` on to its first neighbour that is worth trying, if any. */
static bool advance(const struct router *router, struct point *node, uint64_t *distance,
                    uint64_t cheapest)
{
    const struct grid *grid = router->grid;
    for (unsigned ways = node_exits(grid, *node, router->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(*node, direction, grid->step);
        uint64_t further = *distance + move_distance(&router->move_costs, grid, next, direction);
        if (is_worth_trying(router, next, further, cheapest)) {
            *node = next;
            *distance = further;
            return true;
        }
    }
    return false;
}

/* The second pass, from one start. The route's nodes are the stack, and are left empty if no
 * cheapest route begins here. */
static bool find_first(struct router *router, struct point node, uint64_t cheapest,
                       struct route *route, size_t *capacity, struct error *error)
{
    for (uint64_t distance = 0;;) {
        if (!label(router, node, distance, TRIED, error) ||
            !reserve(&route->nodes, capacity, route->count + 1, sizeof *route->nodes, error))
            return false;
        route->nodes[route->count++] = node;
        if (*flags_of(router, node) & GOAL)
            return true;
        while (!advance(router, &node, &distance, cheapest)) {
            if (--route->count == 0)
                return true;
            node = route->nodes[route->count - 1];
            distance = distance_of(router, node);
        }
    }
}

static bool build_route(struct router *router, struct nodes starts, uint64_t cheapest,
                        struct route *route, struct error *error)
{
    size_t capacity = 0;
    for (const struct point *start = starts.items; route->count == 0; start++) {
        if (is_worth_trying(router, *start, 0, cheapest) &&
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
    uint64_t cheapest = UNREACHED;
    if (!begin_search(router, goals, error) || !find_cheapest(router, starts, &cheapest, error))
        return false;
    return cheapest == UNREACHED || build_route(router, starts, cheapest, route, error);
}

size_t astar_count_explored(const struct router *router)
{
    return router->rules.topology ? router->effort.states : router->touched_count;
}

void astar_mark_explored(const struct router *router, struct grid *explored)
{
    for (const struct point *node = router->touched;
         node != END_OF(router->touched, router->touched_count); node++)
        if (distance_of(router, *node) != UNREACHED)
            grid_set(explored, node->x, node->y, true);
}

bool router_find(struct router *router, struct point from, struct point to, struct route *route,
                 struct error *error)
{
    return astar_route(router, (struct nodes){&from, 1}, (struct nodes){&to, 1}, route, error);
}
