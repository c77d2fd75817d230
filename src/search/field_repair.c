/* Repairs a field in two sweeps over what an edit affects.
 *
 * A distance is sound if the node is an open goal, or if a move leads from it to a neighbour that
 * is nearer by just that move. The first sweep starts at the edit and forgets each distance that is
 * no longer sound, which puts in doubt the neighbours that leaned on it. What is left is the cost
 * of a real route, if perhaps not the cheapest. The second gives each node that was forgotten or
 * edited the best that its neighbours offer, and spreads the gains with Dijkstra's method. */
#include "search/field_repair.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "search/dijkstra.h"

struct field_repair {
    const struct grid *grid;
    struct rules rules;
    struct points goals; /* Each once, open or not. */
    struct grid is_goal;
    struct field field;
    bool stale; /* A repair did not finish, so that the next must start afresh. */

    /* Kept between repairs for their room. */
    struct points doubtful, unsettled, forgotten;
    struct heap front;
};

/* On failure the old field stays, so that field_repair_field() is always safe to read. */
static bool flood_afresh(struct field_repair *live, struct error *error)
{
    struct points *open = &live->unsettled;
    open->count = 0;
    for (size_t i = 0; i < live->goals.count; i++) {
        struct point goal = live->goals.items[i];
        if (grid_open(live->grid, goal.x, goal.y) && !points_add(open, goal, error))
            return false;
    }
    struct field fresh;
    struct nodes sources = {open->items, open->count};
    if (!search_field(live->grid, &live->rules, sources, false, &fresh, error))
        return false;
    field_destroy(&live->field);
    live->field = fresh;
    live->stale = false;
    return true;
}

static bool copy_goals(struct field_repair *live, struct nodes goals, struct error *error)
{
    if (!grid_create_like(&live->is_goal, live->grid, error))
        return false;
    for (size_t i = 0; i < goals.count; i++) {
        grid_set(&live->is_goal, goals.items[i].x, goals.items[i].y, true);
        if (!points_add(&live->goals, goals.items[i], error))
            return false;
    }
    return true;
}

struct field_repair *field_repair_create(const struct grid *grid, const struct rules *rules,
                                         struct nodes goals, struct error *error)
{
    struct field_repair *live = allocate(1, sizeof *live, error);
    if (!live)
        return NULL;
    live->grid = grid;
    live->rules = *rules;
    if (copy_goals(live, goals, error) && flood_afresh(live, error))
        return live;
    field_repair_destroy(live);
    return NULL;
}

void field_repair_destroy(struct field_repair *live)
{
    if (!live)
        return;
    free(live->goals.items);
    grid_destroy(&live->is_goal);
    field_destroy(&live->field);
    free(live->doubtful.items);
    free(live->unsettled.items);
    free(live->forgotten.items);
    heap_destroy(&live->front);
    free(live);
}

const struct field *field_repair_field(const struct field_repair *live)
{
    return &live->field;
}

struct nodes field_repair_raised(const struct field_repair *live)
{
    return nodes_of(live->forgotten);
}

/* The least distance that a node can have by way of its neighbours, as they stand. */
static uint64_t best_offer(const struct field_repair *live, struct point node)
{
    const struct field *field = &live->field;
    if (!grid_open(live->grid, node.x, node.y))
        return UNREACHED;
    if (grid_open(&live->is_goal, node.x, node.y))
        return 0;
    uint64_t best = UNREACHED;
    for (unsigned ways = node_exits(live->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, live->grid->step);
        uint64_t distance = field_get(field, next);
        if (distance == UNREACHED)
            continue;
        distance += field_move(field, node, next, direction);
        best = distance < best ? distance : best;
    }
    return best;
}

/* Lists the nodes that have a move over a changed cell, as both doubtful and unsettled. */
static bool list_edited(struct field_repair *live, struct rectangle changed, struct error *error)
{
    const struct grid *grid = live->grid;
    int step = grid->step, halve = step - 1;
    int left = max_int(changed.x - step, 0) | halve, top = max_int(changed.y - step, 0) | halve;
    int right = min_int(changed.x + changed.width + step, grid->width);
    int bottom = min_int(changed.y + changed.height + step, grid->height);
    live->doubtful.count = live->unsettled.count = live->front.count = 0;
    for (struct point node = {left, top}; node.y < bottom; node.y += step)
        for (node.x = left; node.x < right; node.x += step)
            if (!points_add(&live->doubtful, node, error) ||
                !points_add(&live->unsettled, node, error))
                return false;
    return true;
}

static bool forget(struct field_repair *live, struct point node, struct error *error)
{
    struct field *field = &live->field;
    uint64_t distance = field_get(field, node);
    field_set(field, node, UNREACHED);
    if (!points_add(&live->forgotten, node, error))
        return false;
    /* Whatever leaned on a node that is now closed lies beside the edit, and is listed. */
    if (!grid_open(live->grid, node.x, node.y))
        return true;
    for (unsigned ways = node_exits(live->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, live->grid->step);
        bool leaned = field_get(field, next) >= distance + field_move(field, next, node, direction);
        if (leaned && !points_add(&live->doubtful, next, error))
            return false;
    }
    return points_add(&live->unsettled, node, error);
}

static bool forget_unsound(struct field_repair *live, struct error *error)
{
    while (live->doubtful.count > 0) {
        struct point node = live->doubtful.items[--live->doubtful.count];
        uint64_t distance = field_get(&live->field, node);
        if (distance != UNREACHED && best_offer(live, node) > distance &&
            !forget(live, node, error))
            return false;
    }
    return true;
}

static bool settle(struct field_repair *live, struct error *error)
{
    struct flood flood = {.field = &live->field,
                          .limit = move_costs_limit(&live->field.move_costs, live->rules.range)};
    for (size_t i = 0; i < live->unsettled.count; i++) {
        struct point node = live->unsettled.items[i];
        if (!dijkstra_offer(&flood, &live->front, node, best_offer(live, node), error))
            return false;
    }
    if (!dijkstra_spread(&flood, &live->front, error))
        return false;
    live->stale = flood.overflowed;
    return true;
}

bool field_repair_update(struct field_repair *live, struct rectangle changed, struct error *error)
{
    live->forgotten.count = 0;
    if (!live->stale) {
        live->stale = true;
        if (!list_edited(live, changed, error) || !forget_unsound(live, error) ||
            !settle(live, error))
            return false;
    }
    return !live->stale || flood_afresh(live, error);
}
