/* A* answers the queries one by one, until its work shows that one pass over the whole map would
 * be cheaper: a field for a goal that many share, or the regions when searches keep failing. */
#include "search/queries.h"

#include "base/memory.h"
#include "search/engine.h"
#include "search/measure/survey.h"
#include "search/plain/astar.h"
#include "search/plain/landmarks.h"

enum { ASTAR_SLOWDOWN = 4 }; /* A node costs A* at least this many times what it costs a flood. */

struct pending_query {
    uint64_t goal; /* By point_pack(). */
    struct route *route;
};

struct query_batch {
    const struct grid *grid;
    const struct rules *rules;
    bool keeps_nodes;
    struct router *router;
    size_t pass_cost;     /* Of one pass over the map, in nodes that A* could look at instead. */
    size_t wasted;        /* Nodes looked at by searches that found no route. */
    struct field regions; /* Empty until they are worth finding. */
};

static int compare_queries(const void *first, const void *second)
{
    const struct pending_query *a = first, *b = second;
    if (a->goal != b->goal)
        return a->goal < b->goal ? -1 : 1;
    return (a->route > b->route) - (a->route < b->route);
}

static void drop_nodes(struct route *route)
{
    free(route->nodes);
    free(route->jumps);
    route->nodes = NULL;
    route->jumps = NULL;
    route->joins = NULL;
    route->count = 0;
}

/* Adds the number of nodes that it looked at to `work`. */
static bool answer_by_astar(struct query_batch *batch, struct route *route, size_t *work,
                            struct error *error)
{
    const struct field *regions = &batch->regions;
    if (regions->grid && field_get(regions, route->from) != field_get(regions, route->to))
        return true;
    struct point goal = route->to;
    if (!router_find(batch->router, route->from, goal, route, error))
        return false;
    route->to = goal;
    if (!batch->keeps_nodes)
        drop_nodes(route);
    *work += astar_count_explored(batch->router);
    if (!route->found)
        batch->wasted += astar_count_explored(batch->router);
    if (regions->grid || batch->wasted <= batch->pass_cost)
        return true;
    return search_joined_regions(batch->grid, batch->rules, &batch->regions, error);
}

static bool answer_by_field(const struct query_batch *batch, const struct pending_query *queries,
                            size_t count, struct error *error)
{
    struct point goal = queries->route->to;
    struct field field = {0};
    struct points starts = {0};
    struct route *traced = allocate(count, sizeof *traced, error);
    bool ok = traced != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = points_add(&starts, queries[i].route->from, error);
    ok = ok &&
         search_field(batch->grid, batch->rules, (struct nodes){&goal, 1}, false, &field, error) &&
         search_trace(&field, nodes_of(starts), traced, error);
    for (size_t i = 0; ok && i < count; i++) {
        struct route *route = queries[i].route;
        *route = traced[i];
        route->to = goal;
        if (route->joins)
            route->joins = queries[route->joins - traced].route;
        if (!batch->keeps_nodes)
            drop_nodes(route);
    }
    field_destroy(&field);
    free(starts.items);
    free(traced);
    return ok;
}

/* The queries all have the same goal. */
static bool answer_group(struct query_batch *batch, const struct pending_query *queries,
                         size_t count, struct error *error)
{
    /* With keys or waypoints, a field holds many states that no route would reach. */
    const struct topology *topology = batch->rules->topology;
    bool may_flood = !topology || (!topology->doors && topology->waypoints.count == 0);
    size_t work = 0;
    for (size_t done = 0; done < count; done++) {
        bool field_is_cheaper = done > 0 && work / done * (count - done) > batch->pass_cost;
        if (may_flood && field_is_cheaper)
            return answer_by_field(batch, queries + done, count - done, error);
        if (!answer_by_astar(batch, queries[done].route, &work, error))
            return false;
    }
    return true;
}

static bool answer_all(struct query_batch batch, struct route *routes, size_t count,
                       struct error *error)
{
    batch.pass_cost = grid_node_count(batch.grid) / ASTAR_SLOWDOWN;
    struct pending_query *queries = allocate(count, sizeof *queries, error);
    if (!queries)
        return false;
    for (size_t i = 0; i < count; i++)
        queries[i] = (struct pending_query){point_pack(routes[i].to), &routes[i]};
    qsort(queries, count, sizeof *queries, compare_queries);

    batch.router = router_create(batch.grid, batch.rules, error);
    bool ok = batch.router != NULL;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && queries[end].goal == queries[first].goal)
            end++;
        ok = answer_group(&batch, queries + first, end - first, error);
    }
    router_destroy(batch.router);
    field_destroy(&batch.regions);
    free(queries);
    return ok;
}

bool search_queries(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error)
{
    struct query_batch batch = {.grid = grid, .rules = rules, .keeps_nodes = true};
    return answer_all(batch, routes, count, error);
}

bool search_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error)
{
    if (rules->algorithm == ALGORITHM_AUTO && !rules->topology &&
        landmarks_suit(grid, routes, count))
        return landmarks_measure(grid, rules, routes, count, error);
    return answer_all((struct query_batch){.grid = grid, .rules = rules}, routes, count, error);
}
