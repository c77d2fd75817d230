/* Repairs a field in two sweeps over what an edit affects.
 *
 * A distance is valid if the node is an open goal, or if a move leads from it to a neighbour that
 * is nearer by just that move. The first sweep starts at the edit and invalidates each distance
 * that is no longer valid, which makes it check the neighbours that depended on it. What is left is
 * the cost of a real route, if perhaps not the cheapest. The second gives each node that was
 * invalidated or edited the best that its neighbours offer, and spreads the gains with Dijkstra's
 * method. */
#include "search/field_repair.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "search/plain/dijkstra.h"
#include "search/rules/state_repair.h"

struct field_repair {
    const struct grid *grid;
    struct rules rules;
    struct points goals; /* Each once, open or not. */
    struct grid is_goal;
    struct field field;
    bool stale; /* A repair did not finish, so that the next must flood again. */

    /* Kept between repairs, to save allocations. */
    struct points to_check, to_settle, invalidated;
    struct heap front;
};

/* On failure the old field stays, so that field_repair_field() is always safe to read. */
static bool flood_again(struct field_repair *repair, struct error *error)
{
    struct points *open = &repair->to_settle;
    open->count = 0;
    for (size_t i = 0; i < repair->goals.count; i++) {
        struct point goal = repair->goals.items[i];
        if (grid_open(repair->grid, goal.x, goal.y) && !points_add(open, goal, error))
            return false;
    }
    struct field fresh;
    struct nodes sources = {open->items, open->count};
    if (!search_field(repair->grid, &repair->rules, sources, false, &fresh, error))
        return false;
    field_destroy(&repair->field);
    repair->field = fresh;
    repair->stale = false;
    return true;
}

static bool copy_goals(struct field_repair *repair, struct nodes goals, struct error *error)
{
    if (!grid_create_like(&repair->is_goal, repair->grid, error))
        return false;
    for (size_t i = 0; i < goals.count; i++) {
        grid_set(&repair->is_goal, goals.items[i].x, goals.items[i].y, true);
        if (!points_add(&repair->goals, goals.items[i], error))
            return false;
    }
    return true;
}

struct field_repair *field_repair_create(const struct grid *grid, const struct rules *rules,
                                         struct nodes goals, struct error *error)
{
    struct field_repair *repair = allocate(1, sizeof *repair, error);
    if (!repair)
        return NULL;
    repair->grid = grid;
    repair->rules = *rules;
    if (copy_goals(repair, goals, error) && flood_again(repair, error))
        return repair;
    field_repair_destroy(repair);
    return NULL;
}

void field_repair_destroy(struct field_repair *repair)
{
    if (!repair)
        return;
    free(repair->goals.items);
    grid_destroy(&repair->is_goal);
    field_destroy(&repair->field);
    free(repair->to_check.items);
    free(repair->to_settle.items);
    free(repair->invalidated.items);
    heap_destroy(&repair->front);
    free(repair);
}

const struct field *field_repair_field(const struct field_repair *repair)
{
    return &repair->field;
}

struct nodes field_repair_raised(const struct field_repair *repair)
{
    return nodes_of(repair->invalidated);
}

/* The least distance that a node can have by way of its neighbours, as they stand. */
static uint64_t best_via_neighbours(const struct field_repair *repair, struct point node)
{
    const struct field *field = &repair->field;
    if (!grid_open(repair->grid, node.x, node.y))
        return UNREACHED;
    if (grid_open(&repair->is_goal, node.x, node.y))
        return 0;
    uint64_t best = UNREACHED;
    for (unsigned ways = node_exits(repair->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, repair->grid->step);
        uint64_t distance = field_get(field, next);
        if (distance == UNREACHED)
            continue;
        distance += field_move(field, node, next, direction);
        best = distance < best ? distance : best;
    }
    return best;
}

/* Lists the nodes that have a move over a changed cell, to be checked and settled. */
static bool list_edited(struct field_repair *repair, struct rectangle changed, struct error *error)
{
    const struct grid *grid = repair->grid;
    int step = grid->step, halve = step - 1;
    int left = max_int(changed.x - step, 0) | halve, top = max_int(changed.y - step, 0) | halve;
    int right = min_int(changed.x + changed.width + step, grid->width);
    int bottom = min_int(changed.y + changed.height + step, grid->height);
    repair->to_check.count = repair->to_settle.count = repair->front.count = 0;
    for (struct point node = {left, top}; node.y < bottom; node.y += step)
        for (node.x = left; node.x < right; node.x += step)
            if (!points_add(&repair->to_check, node, error) ||
                !points_add(&repair->to_settle, node, error))
                return false;
    return true;
}

static bool invalidate(struct field_repair *repair, struct point node, struct error *error)
{
    struct field *field = &repair->field;
    uint64_t distance = field_get(field, node);
    field_set(field, node, UNREACHED);
    if (!points_add(&repair->invalidated, node, error))
        return false;
    /* Whatever depended on a node that is now closed lies beside the edit, and is listed. */
    if (!grid_open(repair->grid, node.x, node.y))
        return true;
    for (unsigned ways = node_exits(repair->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, repair->grid->step);
        bool depended =
            field_get(field, next) >= distance + field_move(field, next, node, direction);
        if (depended && !points_add(&repair->to_check, next, error))
            return false;
    }
    return points_add(&repair->to_settle, node, error);
}

static bool invalidate_all(struct field_repair *repair, struct error *error)
{
    while (repair->to_check.count > 0) {
        struct point node = repair->to_check.items[--repair->to_check.count];
        uint64_t distance = field_get(&repair->field, node);
        if (distance != UNREACHED && best_via_neighbours(repair, node) > distance &&
            !invalidate(repair, node, error))
            return false;
    }
    return true;
}

static bool settle(struct field_repair *repair, struct error *error)
{
    struct flood flood = {.field = &repair->field,
                          .limit =
                              move_costs_limit(&repair->field.move_costs, repair->rules.range)};
    for (size_t i = 0; i < repair->to_settle.count; i++) {
        struct point node = repair->to_settle.items[i];
        if (!dijkstra_offer(&flood, &repair->front, node, best_via_neighbours(repair, node), error))
            return false;
    }
    if (!dijkstra_spread(&flood, &repair->front, error))
        return false;
    repair->stale = flood.overflowed;
    return true;
}

/* A new highest or lowest price leaves the distances valid. A finer unit does not. */
static bool follow_costs(struct field_repair *repair)
{
    struct move_costs now, *costs = &repair->field.move_costs;
    const struct terrain *terrain = repair->grid->terrain;
    move_costs_init(&now, terrain, repair->rules.moves);
    if (terrain && terrain->weights && now.one == costs->one)
        *costs = now;
    return memcmp(&now, costs, sizeof now) == 0;
}

static bool repair_in_place(struct field_repair *repair, struct rectangle changed,
                            struct error *error)
{
    if (repair->rules.topology)
        return state_repair(&repair->field, &repair->is_goal, changed, &repair->stale, error);
    repair->stale = !follow_costs(repair);
    return repair->stale || (list_edited(repair, changed, error) && invalidate_all(repair, error) &&
                             settle(repair, error));
}

bool field_repair_update(struct field_repair *repair, struct rectangle changed, struct error *error)
{
    repair->invalidated.count = 0;
    if (!repair->stale && !repair_in_place(repair, changed, error)) {
        repair->stale = true;
        return false;
    }
    return !repair->stale || flood_again(repair, error);
}
