/* Targets are first chosen as if there were no range, which all starts can do together. A target
 * that proves to be within range is the right one. Only the other starts need a search of their
 * own, and that covers only what is within their range. Under a topology, what a start can reach is
 * no region, so each start has its own search. */
#include "search/nearest.h"

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/kd_tree.h"
#include "grid/sets/sets.h"
#include "search/measure/survey.h"
#include "search/plain/astar.h"
#include "search/queries.h"

/* The nodes that some starts can reach, and which of them come closest to a goal. Unless a goal is
 * in a region, the node of that region nearest to it is on the border: any other has a neighbour in
 * the region that is nearer. So only borders are searched. */

struct region {
    bool has_start;        /* If not, the rest is not filled in. */
    struct rectangle box;  /* Its bounding box. */
    struct kd_tree border; /* Its nodes that lie beside a node that is not in it. */
};

/* Must stay where it is. The caller destroys it, also after a failure. */
struct reach {
    struct field field; /* Region numbers; or if `is_local`, the costs from the one start. */
    bool is_local;
    struct grid
        window; /* If `is_local`, the part of the map that is within range, unless that is all. */
    struct point origin; /* Where the field's top left cell is on the map. */
    struct region *regions;
    size_t region_count;
};

/* The region of a node of the map. NULL for a wall, what is out of range, and a region that has no
 * start. */
static struct region *region_at(const struct reach *reach, struct point node)
{
    node = (struct point){node.x - reach->origin.x, node.y - reach->origin.y};
    if (!grid_contains(reach->field.grid, node))
        return NULL;
    uint64_t number = field_get(&reach->field, node);
    if (reach->is_local && number != UNREACHED)
        return reach->regions;
    if (number >= reach->region_count || !reach->regions[number].has_start)
        return NULL;
    return &reach->regions[number];
}

static bool is_on_border(const struct reach *reach, const struct region *region, struct point node)
{
    for (int direction = NORTH; direction <= EAST; direction++)
        if (region_at(reach, point_moved(node, direction, reach->field.grid->step)) != region)
            return true;
    return false;
}

static bool find_borders(struct reach *reach, struct error *error)
{
    const struct grid *grid = reach->field.grid;
    for (int row = 0; row < grid_rows(grid); row++) {
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            node = (struct point){node.x + reach->origin.x, node.y + reach->origin.y};
            struct region *region = region_at(reach, node);
            if (!region || !is_on_border(reach, region, node))
                continue;
            region->box = box_union(region->box, box_around(node, 0));
            if (!kd_tree_add(&region->border, node, error))
                return false;
        }
    }
    return true;
}

static bool add_regions(struct reach *reach, size_t count, struct error *error)
{
    reach->regions = allocate(count, sizeof *reach->regions, error);
    if (!reach->regions)
        return false;
    reach->region_count = count;
    return true;
}

/* The whole regions of the starts. Takes time in proportion to the map. */
static bool reach_create(struct reach *reach, const struct grid *grid, struct nodes starts,
                         struct error *error)
{
    *reach = (struct reach){0};
    if (!search_regions(grid, &reach->field, error))
        return false;
    uint64_t highest = 0;
    for (size_t i = 0; i < starts.count; i++)
        if (field_get(&reach->field, starts.items[i]) > highest)
            highest = field_get(&reach->field, starts.items[i]);
    if (!add_regions(reach, (size_t)highest + 1, error))
        return false;
    for (size_t i = 0; i < starts.count; i++)
        reach->regions[field_get(&reach->field, starts.items[i])].has_start = true;
    return find_borders(reach, error);
}

/* A box that holds all that is within range of a start. At step 2 it begins and ends at corners. */
static struct rectangle reach_window(const struct grid *grid, const struct rules *rules,
                                     struct point start)
{
    if (rules->topology)
        return grid_area(grid);
    struct move_costs costs;
    move_costs_init(&costs, grid->terrain, rules->moves);
    uint64_t moves = move_costs_limit(&costs, rules->range) / costs.straight / costs.least;
    if (moves >= (uint64_t)max_int(grid_columns(grid), grid_rows(grid)))
        return grid_area(grid);
    int radius = ((int)moves + 1) * grid->step - 1;
    return box_overlap(box_around(start, radius), grid_area(grid));
}

/* What is within range of one start. Takes time in proportion to its window. */
static bool reach_create_local(struct reach *reach, const struct grid *grid,
                               const struct rules *rules, struct point start, struct error *error)
{
    struct rectangle box = reach_window(grid, rules, start);
    struct point source = {start.x - box.x, start.y - box.y};
    *reach = (struct reach){.is_local = true, .origin = {box.x, box.y}};
    if (!rules->topology && !grid_crop(&reach->window, grid, box, error))
        return false;
    if (!search_field(rules->topology ? grid : &reach->window, rules, (struct nodes){&source, 1},
                      true, &reach->field, error) ||
        !add_regions(reach, 1, error))
        return false;
    reach->regions->has_start = true;
    return find_borders(reach, error);
}

static void reach_destroy(struct reach *reach)
{
    for (size_t i = 0; i < reach->region_count; i++)
        kd_tree_destroy(&reach->regions[i].border);
    free(reach->regions);
    field_destroy(&reach->field);
    grid_destroy(&reach->window);
    *reach = (struct reach){0};
}

/* Keeps, at the end of a list, the nodes that share the least distance so far. */
struct closest_nodes {
    const struct reach *reach;
    struct points *list;
    size_t first;
    int64_t least;
    struct error *error;
    bool failed;
};

static void offer_node(struct closest_nodes *closest, struct point node, int64_t distance)
{
    if (distance < closest->least)
        closest->list->count = closest->first;
    closest->least = distance;
    closest->failed |= !points_add(closest->list, node, closest->error);
}

static int64_t visit_border(void *closest, const struct kd_entry *entry, int64_t distance)
{
    offer_node(closest, entry->at, distance);
    return distance;
}

static int64_t visit_goal_in_reach(void *context, const struct kd_entry *goal, int64_t distance)
{
    struct closest_nodes *closest = context;
    if (region_at(closest->reach, goal->at))
        closest->failed |= !points_add(closest->list, goal->at, closest->error);
    return distance;
}

static bool add_closest_of_border(const struct region *region, struct kd_tree *goals,
                                  struct points *list, struct error *error)
{
    struct closest_nodes closest = {
        .list = list, .first = list->count, .least = INT64_MAX, .error = error};
    for (size_t i = 0; i < region->border.count; i++) {
        struct point node = region->border.entries[i].at;
        struct kd_match match = kd_tree_nearest(goals, node, closest.least);
        if (match.index != SIZE_MAX)
            offer_node(&closest, node, match.distance);
    }
    return !closest.failed;
}

/* Appends, for the region of each start, all its nodes that are nearest to any goal. */
static bool reach_closest_to_any(const struct reach *reach, struct kd_tree *goals,
                                 struct points *closest, struct error *error)
{
    struct closest_nodes inside = {.reach = reach, .list = closest, .error = error};
    struct rectangle area = {reach->origin.x, reach->origin.y, reach->field.grid->width,
                             reach->field.grid->height};
    size_t first = closest->count;
    kd_tree_search(goals, area, 0, visit_goal_in_reach, &inside);
    bool *has_goal = allocate(reach->region_count, sizeof *has_goal, error);
    bool ok = has_goal && !inside.failed;
    for (size_t i = first; ok && i < closest->count; i++)
        has_goal[region_at(reach, closest->items[i]) - reach->regions] = true;
    for (size_t i = 0; ok && i < reach->region_count; i++)
        if (!has_goal[i])
            ok = add_closest_of_border(&reach->regions[i], goals, closest, error);
    free(has_goal);
    return ok;
}

/* Appends all the nodes of the region of `start` that are nearest to `goal`. */
static bool reach_closest_to(struct reach *reach, struct point start, struct point goal,
                             struct points *closest, struct error *error)
{
    struct region *region = region_at(reach, start);
    if (region_at(reach, goal) == region)
        return points_add(closest, goal, error);
    struct closest_nodes ties = {
        .list = closest, .first = closest->count, .least = INT64_MAX, .error = error};
    kd_tree_search(&region->border, box_around(goal, 0), INT64_MAX, visit_border, &ties);
    return !ties.failed;
}

struct line_search {
    const struct reach *reach;
    const struct region *region;
    struct point start, best;
    struct kd_match match; /* The goal that gave `best`, and the distance between them. */
};

/* The node that is `moves` along the line from a goal to the start, which is `length` long. */
static struct point node_on_line(const struct line_search *search, struct point goal, int moves,
                                 int length)
{
    if (moves == length)
        return search->start;
    int step = search->reach->field.grid->step;
    int dx = (search->start.x - goal.x) / step, dy = (search->start.y - goal.y) / step;
    return (struct point){goal.x + step * (int)lround((double)dx * moves / length),
                          goal.y + step * (int)lround((double)dy * moves / length)};
}

static int64_t follow_line(void *context, const struct kd_entry *entry, int64_t distance_to_box)
{
    struct line_search *search = context;
    struct point goal = entry->at;
    int step = search->reach->field.grid->step;
    int length = max_int(abs(search->start.x - goal.x), abs(search->start.y - goal.y)) / step;
    /* No move is longer than a diagonal, so the line cannot enter the box sooner. */
    for (int moves = (int)sqrt((double)distance_to_box / 2) / step; moves <= length; moves++) {
        struct point node = node_on_line(search, goal, moves, length);
        int64_t dx = node.x - goal.x, dy = node.y - goal.y, distance = dx * dx + dy * dy;
        if (distance > search->match.distance)
            break;
        if (region_at(search->reach, node) != search->region)
            continue;
        if (distance < search->match.distance || entry->index < search->match.index) {
            search->match = (struct kd_match){entry->index, distance};
            search->best = node;
        }
        break;
    }
    return search->match.distance;
}

/* The first node of the region of `start` on the line from a goal back to `start`. Of the goals,
 * the one that is nearest to its node is used; of equals, the first. */
static struct point reach_first_on_line(const struct reach *reach, struct point start,
                                        struct kd_tree *goals)
{
    struct line_search search = {
        reach, region_at(reach, start), start, start, {SIZE_MAX, INT64_MAX}};
    if (search.region)
        kd_tree_search(goals, search.region->box, INT64_MAX, follow_line, &search);
    return search.best;
}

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
