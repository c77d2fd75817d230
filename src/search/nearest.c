/* Regions are separate, so the stand-in goals of all of them can be the sources of one field. */
#include "search/nearest.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "search/survey.h"

struct approach {
    const struct grid *grid;
    const struct rules *rules;
    struct nodes goals;
    struct field reach; /* Regions by number; or under a range, the costs from the one start. */
    bool one_start;
};

/* 0 for a wall, or what is out of range. */
static size_t region_of(const struct approach *approach, struct point node)
{
    uint64_t value = field_get(&approach->reach, node);
    return value == UNREACHED ? 0 : approach->one_start ? 1 : (size_t)value;
}

static int64_t squared_distance(struct point a, struct point b)
{
    int64_t dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static int64_t remoteness(const struct approach *approach, struct point node)
{
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < approach->goals.count; i++) {
        int64_t distance = squared_distance(node, approach->goals.items[i]);
        least = distance < least ? distance : least;
    }
    return least;
}

/* `least` has a place for each region up to the last wanted, which is -1 for the others. The first
 * pass finds the least remoteness in each, and the second the nodes that have it. */
static bool list_closest(const struct approach *approach, int64_t *least, size_t regions,
                         struct points *closest, struct error *error)
{
    const struct grid *grid = approach->grid;
    for (int i = 0; i < 2 * grid_rows(grid); i++) {
        for (int column = 0; column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, i % grid_rows(grid));
            size_t region = region_of(approach, node);
            if (region >= regions || least[region] < 0)
                continue;
            int64_t distance = remoteness(approach, node);
            if (distance < least[region])
                least[region] = distance;
            if (i >= grid_rows(grid) && distance == least[region] &&
                !points_add(closest, node, error))
                return false;
        }
    }
    return true;
}

static bool go_anywhere(const struct approach *approach, struct nodes starts, struct route *routes,
                        struct error *error)
{
    size_t regions = 0;
    for (size_t i = 0; i < starts.count; i++)
        if (region_of(approach, starts.items[i]) >= regions)
            regions = region_of(approach, starts.items[i]) + 1;
    int64_t *least = allocate_raw(regions, sizeof *least, error);
    if (!least)
        return false;
    for (size_t region = 0; region < regions; region++)
        least[region] = -1;
    for (size_t i = 0; i < starts.count; i++)
        least[region_of(approach, starts.items[i])] = INT64_MAX;

    struct points closest = {0};
    struct field field = {0};
    bool ok =
        list_closest(approach, least, regions, &closest, error) &&
        search_field(approach->grid, approach->rules, nodes_of(closest), false, &field, error) &&
        search_trace(&field, starts, routes, error);
    field_destroy(&field);
    free(closest.items);
    free(least);
    return ok;
}

static struct point first_on_line(const struct approach *approach, struct point goal,
                                  struct point start)
{
    int step = approach->grid->step;
    int dx = (start.x - goal.x) / step, dy = (start.y - goal.y) / step;
    int length = max_int(abs(dx), abs(dy));
    for (int i = 0; i < length; i++) {
        struct point node = {goal.x + step * (int)lround((double)dx * i / length),
                             goal.y + step * (int)lround((double)dy * i / length)};
        if (region_of(approach, node) == region_of(approach, start))
            return node;
    }
    return start;
}

static struct point best_on_lines(const struct approach *approach, struct point start)
{
    struct point best = start;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < approach->goals.count; i++) {
        struct point goal = approach->goals.items[i], node = first_on_line(approach, goal, start);
        if (squared_distance(node, goal) < least) {
            least = squared_distance(node, goal);
            best = node;
        }
    }
    return best;
}

static bool go_on_lines(const struct approach *approach, struct nodes starts, struct route *routes,
                        struct error *error)
{
    struct router *router = router_create(approach->grid, approach->rules, error);
    bool ok = router != NULL;
    for (size_t i = 0; ok && i < starts.count; i++)
        ok = router_find(router, starts.items[i], best_on_lines(approach, starts.items[i]),
                         &routes[i], error);
    router_destroy(router);
    return ok;
}

bool search_nearest(const struct grid *grid, const struct rules *rules, enum nearest how,
                    struct nodes starts, struct nodes goals, struct route *routes,
                    struct error *error)
{
    struct approach approach = {grid, rules, goals, .one_start = isfinite(rules->range)};
    size_t share = approach.one_start ? 1 : starts.count;
    bool ok = true;
    for (size_t i = 0; ok && i < starts.count; i += share) {
        struct nodes some = {starts.items + i, share};
        ok = (approach.one_start ? search_field(grid, rules, some, true, &approach.reach, error)
                                 : search_regions(grid, &approach.reach, error)) &&
             (how == NEAREST_ON_LINE ? go_on_lines : go_anywhere)(&approach, some, routes + i,
                                                                  error);
        field_destroy(&approach.reach);
    }
    return ok;
}
