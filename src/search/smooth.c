/* String pulling. First each leg goes as far along the route as it can. Then a few passes move or
 * drop each waypoint while that makes the route cheaper. No change is made that costs more.
 *
 * The passes run together as a pipeline, each one waypoint behind the last. What is still to come
 * out depends only on the place on the route and on the few points in the pipeline. So a route
 * that reaches a place in the same state as an earlier route joins that one, and stops. */
#include "search/smooth.h"

#include <string.h>

#include "base/memory.h"
#include "search/legs.h"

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
