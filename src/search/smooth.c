/* String pulling. First each leg goes as far along the route as it can. Then a few passes move or
 * drop each waypoint while that makes the route cheaper. No change is made that costs more.
 *
 * The passes run together as a pipeline, each one waypoint behind the last. What is still to come
 * out depends only on the place on the route and on the few points in the pipeline. So a route
 * that reaches a place in the same state as an earlier route joins that one, and stops. */
#include "search/smooth.h"

#include <string.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/line_walk.h"

/* What a straight leg between two nodes costs, and where a waypoint between two legs is best. */

static const double TOLERANCE = 1e-9; /* Costs that differ by a smaller share are equal. */

/* Between rooms, a corner is in the way only if a wall meets it or a post stands on it. */
static bool is_clear(const struct grid *grid, int x, int y)
{
    if (grid->step == 1 || x % 2 || y % 2)
        return grid_open(grid, x, y);
    bool open_across = grid_open(grid, x - 1, y) && grid_open(grid, x + 1, y);
    bool open_down = grid_open(grid, x, y - 1) && grid_open(grid, x, y + 1);
    return open_across && open_down && !grid_has_post(grid, x, y);
}

static bool is_node(const struct grid *grid, struct point cell)
{
    return grid->step == 1 || (cell.x & cell.y & 1);
}

static bool grazes_wall(const struct grid *grid, const struct line_walk *walk)
{
    struct point at = walk->at;
    if (walk->error != 0)
        return false;
    return !is_clear(grid, at.x + walk->sign.x, at.y) || !is_clear(grid, at.x, at.y + walk->sign.y);
}

/* The share of the line that lies behind it when it leaves its present cell. */
static double share_at_exit(const struct line_walk *walk, struct point from)
{
    if (walk->error <= 0)
        return (abs(walk->at.x - from.x) + 0.5) / (double)walk->dx;
    return (abs(walk->at.y - from.y) + 0.5) / (double)walk->dy;
}

/* INFINITY if the line touches a wall. Each stretch costs what the node under it costs, and the
 * first what the last node costs, so that a leg along the grid costs the same as its moves. */
static double line_cost(const struct grid *grid, struct point from, struct point to)
{
    double sum = 0, share_done = 0, last_cost = grid_cost(grid, to);
    for (struct line_walk walk = line_walk_begin(from, to); !line_walk_done(&walk);) {
        if (grid->terrain && is_node(grid, walk.at)) {
            double share = share_at_exit(&walk, from);
            double cost = point_equal(walk.at, from) ? last_cost : grid_cost(grid, walk.at);
            sum += (share - share_done) * cost;
            share_done = share;
        }
        if (grazes_wall(grid, &walk))
            return INFINITY;
        line_walk_next(&walk);
        if (!is_clear(grid, walk.at.x, walk.at.y))
            return INFINITY;
    }
    return (sum + (1 - share_done) * last_cost) * point_distance(from, to) / grid->step;
}

static double move_cost(const struct grid *grid, struct point from, struct point to)
{
    return grid_cost(grid, to) * point_distance(from, to) / grid->step;
}

/* INFINITY if the leg is not allowed. A single move costs what it costs in a search. */
static double leg_cost(const struct leg_rules *rules, struct point from, struct point to)
{
    const struct leg_filter *filter = &rules->filter;
    double cost = line_cost(rules->grid, from, to);
    if (isinf(cost))
        return cost;
    if (max_int(abs(to.x - from.x), abs(to.y - from.y)) <= rules->grid->step)
        return move_cost(rules->grid, from, to);
    if (filter->allows && !filter->allows(filter->context, from, to))
        return INFINITY;
    return cost;
}

/* Whether one leg can replace the first `moves` moves of a route at no greater cost. */
static bool leg_is_shortcut(const struct leg_rules *rules, const struct point *nodes, size_t moves)
{
    double direct = leg_cost(rules, nodes[0], nodes[moves]), along = 0;
    if (isinf(direct))
        return false;
    for (size_t i = 0; i < moves; i++)
        along += move_cost(rules->grid, nodes[i], nodes[i + 1]);
    return direct <= along * (1 + TOLERANCE);
}

static double cost_via(const struct leg_rules *rules, struct point from, struct point via,
                       struct point to)
{
    if (!grid_contains(rules->grid, via) || !grid_open(rules->grid, via.x, via.y))
        return INFINITY;
    return leg_cost(rules, from, via) + leg_cost(rules, via, to);
}

/* Moves a waypoint to where its two legs cost less. Returns false if it is better left out. A
 * pattern search: each direction is tried at a stride that halves. */
static bool leg_improve_waypoint(const struct leg_rules *rules, struct point from,
                                 struct point *waypoint, struct point to)
{
    int step = rules->grid->step;
    double shorter = fmin(point_distance(from, *waypoint), point_distance(*waypoint, to));
    double cost = cost_via(rules, from, *waypoint, to);
    for (int stride = (int)shorter / step; stride > 0; stride /= 2) {
        for (int direction = 0; direction < 8; direction++) {
            struct point moved = point_moved(*waypoint, direction, stride * step);
            double moved_cost = cost_via(rules, from, moved, to);
            if (moved_cost < cost * (1 - TOLERANCE)) {
                cost = moved_cost;
                *waypoint = moved;
            }
        }
    }
    return leg_cost(rules, from, to) > cost * (1 + TOLERANCE);
}

enum {
    PASSES = 3,         /* Later ones gain less than a cell. */
    MAX_COMPARISONS = 8 /* Of states at one node. More would rarely find a match. */
};

struct pass {
    struct point from;     /* The last waypoint that it let through. */
    struct point waypoint; /* The next, which waits for the one after it. */
    int is_waiting;        /* Whether there is one. An int, so that memcmp() meets no padding. */
};

/* The state in which a smoothed route passed a node. */
struct checkpoint {
    struct pass passes[PASSES];
    const struct route *smoothed;
    size_t legs;
    double cost;
    size_t previous; /* The one before it at the same node, plus 1; or 0. */
};

struct smoother {
    struct leg_rules rules;
    const struct route *routes;

    /* These are NULL if no route joins another. */
    size_t *first_node; /* By route: where its nodes begin in `latest`. */
    size_t *latest;     /* By node: its last checkpoint, plus 1; or 0. */
    struct checkpoint *checkpoints;
    size_t checkpoint_count, checkpoint_capacity;

    /* For the route in hand. */
    struct pass passes[PASSES];
    struct route *smoothed;
    size_t capacity;
    struct points ahead; /* A copy of the nodes from the cursor on, as far as they were needed. */
};

/* Doubling and then halving keeps a long straight run from costing its length squared. */
static bool find_longest_leg(struct smoother *smoother, struct route_cursor cursor, size_t *moves,
                             struct error *error)
{
    struct points *ahead = &smoother->ahead;
    size_t most = cursor.route->steps - cursor.index, good = 1, bad = most + 1;
    ahead->count = 0;
    while (good + 1 < bad) {
        size_t next = bad <= most ? (good + bad) / 2 : 2 * good;
        if (next > most)
            next = most;
        for (; ahead->count <= next; cursor = route_advance(cursor, 1))
            if (!points_add(ahead, cursor.route->nodes[cursor.index], error))
                return false;
        if (leg_is_shortcut(&smoother->rules, ahead->items, next))
            good = next;
        else
            bad = next;
    }
    *moves = good;
    return true;
}

static bool append(struct smoother *smoother, struct point node, struct error *error)
{
    struct route *route = smoother->smoothed;
    if (!reserve(&route->nodes, &smoother->capacity, route->count + 1, sizeof node, error))
        return false;
    if (route->count > 0)
        route->cost += leg_cost(&smoother->rules, route->nodes[route->count - 1], node);
    route->steps = route->count;
    route->nodes[route->count++] = node;
    return true;
}

/* Gives a waypoint to the pass numbered `first`, and what that lets through to the next. */
static bool feed(struct smoother *smoother, int first, struct point node, struct error *error)
{
    for (struct pass *pass = smoother->passes + first; pass < smoother->passes + PASSES; pass++) {
        struct pass old = *pass;
        pass->waypoint = node;
        pass->is_waiting = true;
        if (!old.is_waiting ||
            !leg_improve_waypoint(&smoother->rules, old.from, &old.waypoint, node))
            return true;
        node = pass->from = old.waypoint;
    }
    return append(smoother, node, error);
}

static size_t *latest_at(const struct smoother *smoother, struct route_cursor cursor)
{
    return &smoother->latest[smoother->first_node[cursor.route - smoother->routes] + cursor.index];
}

static bool try_to_join(struct smoother *smoother, struct route_cursor cursor)
{
    struct route *route = smoother->smoothed;
    size_t number = *latest_at(smoother, cursor);
    for (int i = 0; number > 0 && i < MAX_COMPARISONS; i++) {
        const struct checkpoint *earlier = &smoother->checkpoints[number - 1];
        if (memcmp(earlier->passes, smoother->passes, sizeof earlier->passes) == 0) {
            route->joins = earlier->smoothed;
            route->joins_at = earlier->legs;
            route->steps += earlier->smoothed->steps - earlier->legs;
            route->cost += earlier->smoothed->cost - earlier->cost;
            return true;
        }
        number = earlier->previous;
    }
    return false;
}

static bool add_checkpoint(struct smoother *smoother, struct route_cursor cursor,
                           struct error *error)
{
    const struct route *route = smoother->smoothed;
    size_t *latest = latest_at(smoother, cursor);
    if (!reserve(&smoother->checkpoints, &smoother->checkpoint_capacity,
                 smoother->checkpoint_count + 1, sizeof *smoother->checkpoints, error))
        return false;
    struct checkpoint *checkpoint = &smoother->checkpoints[smoother->checkpoint_count++];
    *checkpoint = (struct checkpoint){
        .smoothed = route, .legs = route->steps, .cost = route->cost, .previous = *latest};
    memcpy(checkpoint->passes, smoother->passes, sizeof checkpoint->passes);
    *latest = smoother->checkpoint_count;
    return true;
}

static bool smooth_route(struct smoother *smoother, const struct route *route,
                         struct route *smoothed, struct error *error)
{
    *smoothed = (struct route){.found = true, .from = route->from, .to = route->to};
    smoother->smoothed = smoothed;
    smoother->capacity = 0;
    for (int i = 0; i < PASSES; i++)
        smoother->passes[i] = (struct pass){.from = route->from};
    if (!append(smoother, route->from, error))
        return false;
    struct route_cursor cursor = route_advance((struct route_cursor){route, 0}, 0);
    while (cursor.index < cursor.route->steps) {
        size_t moves;
        if (!find_longest_leg(smoother, cursor, &moves, error))
            return false;
        cursor = route_advance(cursor, moves);
        if (!feed(smoother, 0, cursor.route->nodes[cursor.index], error))
            return false;
        if (!smoother->latest)
            continue;
        if (try_to_join(smoother, cursor))
            return true;
        if (!add_checkpoint(smoother, cursor, error))
            return false;
    }
    /* The goal waits in the first pass. Each pass hands it on unchanged. */
    for (int i = 1; route->steps > 0 && i <= PASSES; i++)
        if (!feed(smoother, i, route->to, error))
            return false;
    return true;
}

static bool prepare_sharing(struct smoother *smoother, size_t count, struct error *error)
{
    bool any_joins = false;
    for (size_t i = 0; i < count; i++)
        any_joins |= smoother->routes[i].joins != NULL;
    if (!any_joins)
        return true;
    size_t *first = smoother->first_node = allocate(count + 1, sizeof *first, error);
    if (!first)
        return false;
    for (size_t i = 0; i < count; i++)
        first[i + 1] = first[i] + smoother->routes[i].count;
    smoother->latest = allocate(first[count], sizeof *smoother->latest, error);
    return smoother->latest != NULL;
}

bool search_smooth(const struct grid *grid, struct leg_filter filter, const struct route *routes,
                   size_t count, struct route *smoothed, struct error *error)
{
    struct smoother smoother = {.rules = {grid, filter}, .routes = routes};
    for (size_t i = 0; i < count; i++)
        smoothed[i] = (struct route){0};
    bool ok = prepare_sharing(&smoother, count, error);
    for (size_t i = 0; ok && i < count; i++)
        if (routes[i].found)
            ok = smooth_route(&smoother, &routes[i], &smoothed[i], error);
    free(smoother.first_node);
    free(smoother.latest);
    free(smoother.checkpoints);
    free(smoother.ahead.items);
    return ok;
}
