/* Targets are first chosen as if there were no range, which all starts can do together. A target
 * that proves to be within range is the right one. Only the other starts need a search of their
 * own, and that covers only what is within their range. Under a topology, what a start can reach is
 * no region, so each start has its own search. */
#include "search/nearest.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "search/astar.h"
#include "search/queries.h"
#include "search/reach.h"

struct nearest_job {
    const struct grid *grid;
    const struct rules *rules;
    enum nearest how;
    struct nodes starts, goals;
    bool is_paired;
    struct route *routes;

    struct kd_tree goal_tree; /* All goals; or if they are paired, that of the start in hand. */
    struct points targets;
    struct router *router; /* NULL until it is needed. */
};

static bool index_goals(struct nearest_job *job, struct nodes goals, struct error *error)
{
    job->goal_tree.count = 0;
    for (size_t i = 0; i < goals.count; i++)
        if (!kd_tree_add(&job->goal_tree, goals.items[i], error))
            return false;
    return true;
}

/* Sets the targets to the equally good ones for start number `i`. */
static bool find_targets(struct nearest_job *job, struct reach *reach, size_t i,
                         struct error *error)
{
    struct point start = job->starts.items[i];
    job->targets.count = 0;
    if (job->how == NEAREST_ANYWHERE && job->is_paired)
        return reach_closest_to(reach, start, job->goals.items[i], &job->targets, error);
    if (job->how == NEAREST_ANYWHERE)
        return reach_closest_to_any(reach, &job->goal_tree, &job->targets, error);
    if (job->is_paired && !index_goals(job, (struct nodes){&job->goals.items[i], 1}, error))
        return false;
    return points_add(&job->targets, reach_first_on_line(reach, start, &job->goal_tree), error);
}

/* Regions are separate, so the targets of all of them can be the sources of one field. */
static bool route_by_field(struct nearest_job *job, const struct reach *reach, struct error *error)
{
    struct field field = {0};
    bool ok = reach_closest_to_any(reach, &job->goal_tree, &job->targets, error) &&
              search_field(job->grid, job->rules, nodes_of(job->targets), false, &field, error) &&
              search_trace(&field, job->starts, job->routes, error);
    field_destroy(&field);
    return ok;
}

/* Sets the route's `to` to the target that costs least from its `from`. */
static bool choose_target(struct nearest_job *job, struct route *route, struct error *error)
{
    route->to = job->targets.items[0];
    if (job->targets.count == 1)
        return true;
    if (!job->router && !(job->router = router_create(job->grid, job->rules, error)))
        return false;
    struct route cheapest;
    struct nodes start = {&route->from, 1};
    if (!astar_route(job->router, start, nodes_of(job->targets), &cheapest, error))
        return false;
    if (cheapest.found)
        route->to = cheapest.to;
    route_destroy(&cheapest);
    return true;
}

static bool route_as_queries(struct nearest_job *job, struct reach *reach, struct error *error)
{
    for (size_t i = 0; i < job->starts.count; i++) {
        job->routes[i] = (struct route){.from = job->starts.items[i]};
        if (!find_targets(job, reach, i, error) || !choose_target(job, &job->routes[i], error))
            return false;
    }
    return search_queries(job->grid, job->rules, job->routes, job->starts.count, error);
}

static bool route_over_regions(struct nearest_job *job, struct error *error)
{
    struct reach reach;
    bool shares_targets = job->how == NEAREST_ANYWHERE && !job->is_paired;
    bool ok = reach_create(&reach, job->grid, job->starts, error);
    if (ok && shares_targets)
        ok = route_by_field(job, &reach, error);
    else if (ok)
        ok = route_as_queries(job, &reach, error);
    reach_destroy(&reach);
    return ok;
}

static void translate(struct point *points, size_t count, int dx, int dy)
{
    for (size_t i = 0; i < count; i++)
        points[i] = (struct point){points[i].x + dx, points[i].y + dy};
}

static bool route_in_window(struct nearest_job *job, const struct reach *reach, struct point start,
                            struct route *route, struct error *error)
{
    struct point origin = reach->origin;
    translate(&start, 1, -origin.x, -origin.y);
    translate(job->targets.items, job->targets.count, -origin.x, -origin.y);
    if (!search_route(reach->field.grid, job->rules, (struct nodes){&start, 1},
                      nodes_of(job->targets), route, NULL, error))
        return false;
    translate(route->nodes, route->count, origin.x, origin.y);
    translate(&route->from, 1, origin.x, origin.y);
    translate(&route->to, 1, origin.x, origin.y);
    return true;
}

static bool route_within_range(struct nearest_job *job, size_t i, struct error *error)
{
    struct point start = job->starts.items[i];
    struct reach reach;
    bool ok = reach_create_local(&reach, job->grid, job->rules, start, error) &&
              find_targets(job, &reach, i, error);
    if (ok && job->targets.count > 0)
        ok = route_in_window(job, &reach, start, &job->routes[i], error);
    reach_destroy(&reach);
    return ok;
}

/* Whether a search around each start covers no more than one pass over the map would. */
static bool windows_are_small(const struct nearest_job *job)
{
    if (isinf(job->rules->range))
        return false;
    int64_t cells_left = box_area(grid_area(job->grid));
    for (size_t i = 0; cells_left >= 0 && i < job->starts.count; i++)
        cells_left -= box_area(reach_window(job->grid, job->rules, job->starts.items[i]));
    return cells_left >= 0;
}

static bool run(struct nearest_job job, struct error *error)
{
    if (job.starts.count == 0)
        return true;
    bool ok = job.is_paired || index_goals(&job, job.goals, error);
    if (ok && !job.rules->topology && !windows_are_small(&job))
        ok = route_over_regions(&job, error);
    for (size_t i = 0; ok && i < job.starts.count; i++)
        if (!job.routes[i].found)
            ok = route_within_range(&job, i, error);
    kd_tree_destroy(&job.goal_tree);
    free(job.targets.items);
    router_destroy(job.router);
    return ok;
}

bool search_nearest(const struct grid *grid, const struct rules *rules, enum nearest how,
                    struct nodes starts, struct nodes goals, struct route *routes,
                    struct error *error)
{
    return run((struct nearest_job){grid, rules, how, starts, goals, .routes = routes}, error);
}

bool search_nearest_pairs(const struct grid *grid, const struct rules *rules, enum nearest how,
                          struct nodes starts, struct nodes goals, struct route *routes,
                          struct error *error)
{
    struct nearest_job job = {grid, rules, how, starts, goals, .is_paired = true, .routes = routes};
    return run(job, error);
}
