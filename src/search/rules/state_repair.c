/* The two sweeps of field_repair.c, over states in place of nodes. */
#include "search/rules/state_repair.h"

#include <string.h>

#include "search/rules/state_field.h"

struct state_repair {
    struct state_search *search;
    const struct grid *goals;
    struct states to_check, to_settle;
    uint64_t distance; /* That the visitor in hand finds, or compares with. */
    struct error *error;
};

/* Lists every state of a place, to be checked and settled. */
static bool list_place(struct state_repair *repair, uint32_t place)
{
    const struct space *space = &repair->search->space;
    for (struct walker walker = {0}; walker.passed <= space->topology.waypoints.count;
         walker.passed++) {
        walker.facing = lowest_bit(space_facings(space));
        do {
            uint64_t state = state_at(place, walker);
            if (!states_add(&repair->to_check, state, repair->error) ||
                !states_add(&repair->to_settle, state, repair->error))
                return false;
        } while (space_next_variant(space, &walker));
    }
    return true;
}

static bool list_with_links(struct state_repair *repair, struct point node)
{
    const struct space *space = &repair->search->space;
    const struct feature *link = NULL;
    bool ok = list_place(repair, (uint32_t)grid_node_number(space->grid, node));
    while (ok && (link = topology_feature(&space->topology, node, FEATURE_TUNNEL, link)))
        ok = list_place(repair, link->value);
    while (ok && (link = topology_feature(&space->topology, node, FEATURE_TELEPORT, link)))
        ok = list_place(repair, space->node_count + link->value);
    for (int rise = -1; ok && space->topology.floors.count > 1 && rise <= 1; rise += 2) {
        struct point other = {node.x + rise * space->topology.floors.pitch, node.y};
        ok = !grid_contains(space->grid, other) ||
             list_place(repair, (uint32_t)grid_node_number(space->grid, other));
    }
    return ok;
}

/* Lists what has an edge over a changed cell, even round the edge of the map. */
static bool list_edited(struct state_repair *repair, struct rectangle changed)
{
    const struct grid *grid = repair->search->space.grid;
    int columns = grid_columns(grid), rows = grid_rows(grid);
    int right = (changed.x + changed.width - 1) / grid->step + 1;
    int bottom = (changed.y + changed.height - 1) / grid->step + 1;
    for (int row = changed.y / grid->step - 1; row <= bottom; row++)
        for (int column = changed.x / grid->step - 1; column <= right; column++)
            if (!list_with_links(
                    repair, grid_node(grid, (column + columns) % columns, (row + rows) % rows)))
                return false;
    return true;
}

static bool take_if_better(void *context, const struct edge *edge)
{
    struct state_repair *repair = context;
    uint64_t rest = state_table_get(&repair->search->distances, edge->state);
    if (rest != UNREACHED && rest + edge->distance < repair->distance)
        repair->distance = rest + edge->distance;
    return true;
}

/* The least distance that a state can have by way of its successors, as they stand. */
static uint64_t best_via_successors(struct state_repair *repair, uint64_t state)
{
    const struct space *space = &repair->search->space;
    if (!space_is_hub(space, state)) {
        struct walker at = space_walker(space, state);
        if (!grid_open(space->grid, at.node.x, at.node.y))
            return UNREACHED;
        if (at.passed == space->topology.waypoints.count &&
            grid_open(repair->goals, at.node.x, at.node.y))
            return 0;
    }
    repair->distance = UNREACHED;
    space_successors(space, state, false, take_if_better, repair);
    return repair->distance;
}

static bool list_if_dependent(void *context, const struct edge *edge)
{
    struct state_repair *repair = context;
    uint64_t distance = state_table_get(&repair->search->distances, edge->state);
    bool depended = distance != UNREACHED && distance >= repair->distance + edge->distance;
    return !depended || states_add(&repair->to_check, edge->state, repair->error);
}

static bool invalidate_all(struct state_repair *repair)
{
    struct state_search *search = repair->search;
    while (repair->to_check.count > 0) {
        uint64_t state = repair->to_check.items[--repair->to_check.count];
        uint64_t *distance = state_table_find(&search->distances, state);
        if (!distance || *distance == UNREACHED || best_via_successors(repair, state) <= *distance)
            continue;
        repair->distance = *distance;
        *distance = UNREACHED;
        if (!states_add(&repair->to_settle, state, repair->error) ||
            !state_search_note_change(search, state, repair->error) ||
            !space_successors(&search->space, state, true, list_if_dependent, repair))
            return false;
    }
    return true;
}

static bool settle(struct state_repair *repair)
{
    for (size_t i = 0; i < repair->to_settle.count; i++) {
        uint64_t state = repair->to_settle.items[i], best = best_via_successors(repair, state);
        if (best != UNREACHED && !state_search_offer(repair->search, state, best, repair->error))
            return false;
    }
    return state_search_run(repair->search, (struct nodes){0}, repair->error);
}

bool state_repair(struct field *field, const struct grid *goals, struct rectangle changed,
                  bool *is_stale, struct error *error)
{
    struct state_search *search = state_field_search(field);
    struct move_costs weights;
    move_costs_init(&weights, field->grid->terrain, 4);
    bool is_much = (int64_t)changed.width * changed.height >
                   (int64_t)field->grid->width * field->grid->height / 4;
    *is_stale = is_much || memcmp(&weights, &search->space.weights, sizeof weights) != 0;
    if (*is_stale)
        return true;
    struct state_repair repair = {.search = search, .goals = goals, .error = error};
    struct points changes = {0};
    search->changes = &changes;
    bool ok = list_edited(&repair, changed) && invalidate_all(&repair) && settle(&repair);
    search->changes = NULL;
    for (size_t i = 0; ok && i < changes.count; i++) {
        struct point node = changes.items[i];
        uint64_t distance = state_field_distance(field, state_field_start(field, node));
        *is_stale |= !field->wide && distance != UNREACHED && distance >= NARROW_FAR;
        field_set(field, node, distance);
    }
    free(changes.items);
    free(repair.to_check.items);
    free(repair.to_settle.items);
    return ok;
}
