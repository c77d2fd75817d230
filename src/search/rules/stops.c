#include "search/rules/stops.h"

#include <math.h>

#include "base/memory.h"
#include "search/rules/state_search.h"
#include "search/search.h"

enum { NODES_PER_STATE = 16 }; /* A plain flood is so much faster than one over states. */

struct arrival {
    uint64_t distance;
    uint32_t target;
    struct walker walker;
};

/* What one flood finds. */
struct arrivals {
    const struct stops *stops;
    struct arrival *items, finish;
    size_t count, capacity;
    bool ok;
    struct error *error;
};

static bool add_stop(struct stops *stops, struct walker walker, uint32_t target,
                     struct error *error)
{
    if (!reserve(&stops->items, &stops->capacity, stops->count + 1, sizeof *stops->items, error))
        return false;
    stops->items[stops->count++] = (struct stop){.walker = walker, .target = target};
    return true;
}

bool stops_create(struct stops *stops, const struct grid *grid, const struct rules *rules,
                  bool with_turns, struct nodes starts, struct nodes goals, struct error *error)
{
    *stops =
        (struct stops){grid,   *rules, *rules->topology,
                       starts, goals,  .target_count = (uint32_t)rules->topology->targets.count};
    if (!with_turns)
        stops->topology.turn_cost = 0;
    stops->rules.range = INFINITY;
    stops->rules.topology = topology_is_plain(&stops->topology) ? NULL : &stops->topology;
    if (!grid_create_like(&stops->goal_set, grid, error))
        return false;
    for (size_t i = 0; i < goals.count; i++)
        grid_set(&stops->goal_set, goals.items[i].x, goals.items[i].y, true);
    return add_stop(stops, (struct walker){0}, stops->target_count, error);
}

void stops_destroy(struct stops *stops)
{
    for (size_t i = 0; i < stops->count; i++)
        free(stops->items[i].hops);
    free(stops->items);
    state_table_destroy(&stops->numbers);
    grid_destroy(&stops->goal_set);
    *stops = (struct stops){0};
}

static void note_arrival(void *context, struct walker walker, uint64_t distance)
{
    struct arrivals *found = context;
    const struct stops *stops = found->stops;
    const struct feature *target =
        topology_feature(&stops->topology, walker.node, FEATURE_TARGET, NULL);
    bool may_end =
        stops->goals.count == 0 || grid_open(&stops->goal_set, walker.node.x, walker.node.y);
    if (may_end && walker.passed == stops->topology.waypoints.count &&
        distance < found->finish.distance)
        found->finish = (struct arrival){distance, .walker = walker};
    if (!target || distance == UNREACHED || !found->ok)
        return;
    found->ok = reserve(&found->items, &found->capacity, found->count + 1, sizeof *found->items,
                        found->error);
    if (found->ok)
        found->items[found->count++] = (struct arrival){distance, target->value, walker};
}

static bool flood_plain(struct stops *stops, struct nodes sources, struct arrivals *found)
{
    struct field field;
    if (!search_field(stops->grid, &stops->rules, sources, true, &field, found->error))
        return false;
    for (size_t i = 0; i < stops->target_count + stops->goals.count; i++) {
        bool is_target = i < stops->target_count;
        struct point node = is_target ? stops->topology.targets.items[i]
                                      : stops->goals.items[i - stops->target_count];
        note_arrival(found, walker_start(NULL, node), field_get(&field, node));
    }
    field_destroy(&field);
    stops->work += grid_node_count(stops->grid) / NODES_PER_STATE + 1;
    return found->ok;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_arrivals(const void *left, const void *right)
{
    const struct arrival *a = left, *b = right;
    if (a->target != b->target)
        return compare_numbers(a->target, b->target);
    if (a->distance != b->distance)
        return compare_numbers(a->distance, b->distance);
    return compare_numbers(state_at(0, b->walker), state_at(0, a->walker));
}

static bool outdoes(const struct space *space, const struct arrival *a, const struct arrival *b)
{
    if (!walker_has_all(a->walker, b->walker))
        return false;
    if (b->walker.facing == FACING_ANY)
        return a->walker.facing == FACING_ANY;
    return a->distance + space_turn(space, a->walker.facing, b->walker.facing) <= b->distance;
}

static void drop_outdone(struct arrivals *found, const struct space *space)
{
    size_t kept = 0;
    if (found->count > 0)
        qsort(found->items, found->count, sizeof *found->items, compare_arrivals);
    for (size_t i = 0; i < found->count; i++) {
        const struct arrival *own = &found->items[i];
        bool is_outdone = false;
        for (size_t k = kept; !is_outdone && k-- > 0 && found->items[k].target == own->target;)
            is_outdone = outdoes(space, &found->items[k], own);
        if (!is_outdone)
            found->items[kept++] = *own;
    }
    found->count = kept;
}

static bool flood_states(struct stops *stops, size_t index, struct arrivals *found)
{
    struct state_search search;
    bool ok = state_search_create(&search, stops->grid, &stops->rules, false, found->error);
    search.is_exhaustive = true;
    if (ok && index != FIRST_STOP)
        ok = state_search_offer(&search, space_state(&search.space, stops->items[index].walker), 0,
                                found->error);
    ok = ok && state_search_run(&search, index == FIRST_STOP ? stops->starts : (struct nodes){0},
                                found->error);
    if (ok) {
        state_search_each(&search, note_arrival, found);
        drop_outdone(found, &search.space);
    }
    stops->work += search.expanded;
    state_search_destroy(&search);
    return ok && found->ok;
}

static int compare_hops(const void *left, const void *right)
{
    const struct hop *a = left, *b = right;
    return a->distance != b->distance ? compare_numbers(a->distance, b->distance)
                                      : compare_numbers(a->stop, b->stop);
}

static bool list_hops(struct stops *stops, size_t index, const struct arrivals *found)
{
    struct hop *hops = stops->items[index].hops =
        allocate_raw(found->count + 1, sizeof *hops, found->error);
    if (!hops)
        return false;
    for (size_t i = 0; i < found->count; i++) {
        const struct arrival *arrival = &found->items[i];
        uint64_t state = state_at(arrival->target, arrival->walker),
                 number = state_table_get(&stops->numbers, state);
        if (arrival->distance > LONGEST_DISTANCE / (stops->target_count + 1))
            return move_costs_overflow(found->error);
        if (number == UNREACHED &&
            !(state_table_set(&stops->numbers, state, number = stops->count, found->error) &&
              add_stop(stops, arrival->walker, arrival->target, found->error)))
            return false;
        hops[i] = (struct hop){(uint32_t)number, arrival->target, arrival->distance};
    }
    qsort(hops, found->count, sizeof *hops, compare_hops);
    stops->items[index].hop_count = found->count;
    return true;
}

bool stops_flood(struct stops *stops, size_t index, struct error *error)
{
    if (stops->items[index].is_flooded)
        return true;
    struct arrivals found = {stops, .finish.distance = UNREACHED, .ok = true, .error = error};
    struct nodes own = {&stops->items[index].walker.node, 1};
    bool ok = stops->rules.topology
                  ? flood_states(stops, index, &found)
                  : flood_plain(stops, index == FIRST_STOP ? stops->starts : own, &found);
    ok = ok && list_hops(stops, index, &found);
    stops->items[index].is_flooded = true;
    stops->items[index].finish = found.finish.distance;
    stops->items[index].last = found.finish.walker;
    free(found.items);
    return ok;
}
