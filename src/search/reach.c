/* Unless a goal is in a region, the node of that region nearest to it is on the border: any other
 * has a neighbour in the region that is nearer. So only borders are searched. */
#include "search/reach.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "search/survey.h"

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

bool reach_create(struct reach *reach, const struct grid *grid, struct nodes starts,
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

struct rectangle reach_window(const struct grid *grid, const struct rules *rules,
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

bool reach_create_local(struct reach *reach, const struct grid *grid, const struct rules *rules,
                        struct point start, struct error *error)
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

void reach_destroy(struct reach *reach)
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

bool reach_closest_to_any(const struct reach *reach, struct kd_tree *goals, struct points *closest,
                          struct error *error)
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

bool reach_closest_to(struct reach *reach, struct point start, struct point goal,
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

struct point reach_first_on_line(const struct reach *reach, struct point start,
                                 struct kd_tree *goals)
{
    struct line_search search = {
        reach, region_at(reach, start), start, start, {SIZE_MAX, INT64_MAX}};
    if (search.region)
        kd_tree_search(goals, search.region->box, INT64_MAX, follow_line, &search);
    return search.best;
}
