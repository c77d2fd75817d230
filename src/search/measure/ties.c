/* After one search from the starts, the routes are followed from the goals back, over the edges
 * that are just as long as the distances at their ends differ. States are taken in the order of
 * their distance, so each has all its routes when it passes them on. */
#include "search/measure/ties.h"

#include "grid/exits.h"
#include "search/rules/state_search.h"
#include "search/search.h"

struct counter {
    const struct grid *grid;
    const struct field *field;         /* On a plain map, where a state is x | y << 32... */
    const struct state_search *search; /* ...and otherwise this. */
    uint64_t cheapest;
    struct route_count *counts; /* By node number, or by the value in `slots`. */
    size_t count, capacity;
    struct state_table slots;
    struct radix_heap front;
    struct grid *cells;
    struct error *error;

    /* The state whose routes are being passed on. */
    struct point node;
    struct route_count routes;
    uint64_t distance;
    struct states served; /* Two edges from one state are one sequence of nodes. */
};

static inline void add_routes(struct route_count *sum, struct route_count more)
{
    if (sum->exponent < more.exponent) {
        struct route_count smaller = *sum;
        *sum = more;
        more = smaller;
    }
    uint64_t shift = sum->exponent - more.exponent, part = shift < 64 ? more.mantissa >> shift : 0;
    sum->mantissa += part;
    if (sum->mantissa < part)
        *sum = (struct route_count){sum->mantissa >> 1 | (uint64_t)1 << 63, sum->exponent + 1};
}

static inline struct point plain_node(uint64_t state)
{
    return (struct point){(int)(uint32_t)state, (int)(state >> 32)};
}

static inline uint64_t plain_state(struct point node)
{
    return (uint64_t)node.x | (uint64_t)node.y << 32;
}

/* NULL if there is no memory. */
static inline struct route_count *routes_of(struct counter *counter, uint64_t state)
{
    if (counter->field)
        return &counter->counts[grid_node_number(counter->grid, plain_node(state))];
    uint64_t slot = state_table_get(&counter->slots, state);
    if (slot != UNREACHED)
        return &counter->counts[slot];
    if (!reserve(&counter->counts, &counter->capacity, counter->count + 1, sizeof *counter->counts,
                 counter->error) ||
        !state_table_set(&counter->slots, state, counter->count, counter->error))
        return NULL;
    counter->counts[counter->count] = (struct route_count){0};
    return &counter->counts[counter->count++];
}

static inline bool pass_on(struct counter *counter, uint64_t state, uint64_t distance)
{
    struct route_count *routes = routes_of(counter, state);
    if (!routes)
        return false;
    bool is_new = routes->mantissa == 0;
    add_routes(routes, counter->routes);
    return !is_new || radix_heap_push(&counter->front,
                                      (struct heap_entry){counter->cheapest - distance, state},
                                      counter->error);
}

/* Between two rooms. */
static void mark_passage(const struct counter *counter, struct point other)
{
    struct point node = counter->node;
    if (counter->cells && counter->grid->step == 2 && (node.x == other.x || node.y == other.y))
        grid_set(counter->cells, (node.x + other.x) / 2, (node.y + other.y) / 2, true);
}

static bool step_back_plain(struct counter *counter)
{
    const struct field *field = counter->field;
    for (unsigned ways = node_exits(counter->grid, counter->node, field->moves); ways;
         ways &= ways - 1) {
        struct point other = point_moved(counter->node, lowest_bit(ways), counter->grid->step);
        uint64_t distance = field_get(field, other);
        if (distance >= counter->distance ||
            distance + field_move(field, counter->node, other, lowest_bit(ways)) !=
                counter->distance)
            continue;
        mark_passage(counter, other);
        if (!pass_on(counter, plain_state(other), distance))
            return false;
    }
    return true;
}

static bool serve(struct counter *counter, const struct edge *edge, uint64_t distance)
{
    const struct space *space = &counter->search->space;
    struct point other = space_node(space, state_place(edge->state));
    for (size_t i = 0; i < counter->served.count; i++)
        if (counter->served.items[i] == edge->state)
            return true;
    /* A move could replace the jump and leave another facing, and would then be counted again. */
    bool is_near = max_int(abs(other.x - counter->node.x), abs(other.y - counter->node.y)) <=
                   space->grid->step;
    if (edge->jump != JUMP_NONE && is_near && space->eighth_turn > 0)
        return fail(
            counter->error,
            "with --turn-cost, routes cannot be counted through a jump between two neighbours");
    if (edge->jump == JUMP_NONE)
        mark_passage(counter, other);
    return states_add(&counter->served, edge->state, counter->error) &&
           pass_on(counter, edge->state, distance);
}

static bool step_back_from_hub(void *context, const struct edge *edge)
{
    struct counter *counter = context;
    uint64_t distance = state_table_get(&counter->search->distances, edge->state);
    return distance != counter->distance || serve(counter, edge, distance);
}

static bool step_back(void *context, const struct edge *edge)
{
    struct counter *counter = context;
    const struct space *space = &counter->search->space;
    uint64_t distance = state_table_get(&counter->search->distances, edge->state),
             own = counter->distance;
    if (distance == UNREACHED || distance + edge->distance != own)
        return true;
    if (!space_is_hub(space, edge->state))
        return serve(counter, edge, distance);
    counter->distance = distance;
    bool ok = space_successors(space, edge->state, true, step_back_from_hub, counter);
    counter->distance = own;
    return ok;
}

static bool follow_back(struct counter *counter, struct route_count *total)
{
    while (counter->front.count > 0) {
        struct heap_entry next;
        if (!radix_heap_pop(&counter->front, &next, counter->error))
            return false;
        counter->node = counter->field
                            ? plain_node(next.item)
                            : space_node(&counter->search->space, state_place(next.item));
        counter->routes = *routes_of(counter, next.item);
        counter->distance = counter->cheapest - next.key;
        counter->served.count = 0;
        if (counter->cells)
            grid_set(counter->cells, counter->node.x, counter->node.y, true);
        if (counter->distance == 0)
            add_routes(total, counter->routes);
        else if (!(counter->field ? step_back_plain(counter)
                                  : space_successors(&counter->search->space, next.item, true,
                                                     step_back, counter)))
            return false;
    }
    return true;
}

static bool add_goal(struct counter *counter, uint64_t state)
{
    const struct route_count *known = routes_of(counter, state);
    counter->routes = (struct route_count){1, 0};
    return known && (known->mantissa > 0 || pass_on(counter, state, counter->cheapest));
}

static bool count_plain(struct counter *counter, const struct rules *rules, struct nodes starts,
                        struct nodes goals, struct route_count *total)
{
    struct field field;
    if (!search_field(counter->grid, rules, starts, true, &field, counter->error))
        return false;
    counter->field = &field;
    for (size_t i = 0; i < goals.count; i++)
        if (field_get(&field, goals.items[i]) < counter->cheapest)
            counter->cheapest = field_get(&field, goals.items[i]);
    bool ok = (counter->counts = allocate(grid_node_count(counter->grid), sizeof *counter->counts,
                                          counter->error)) != NULL;
    for (size_t i = 0; ok && i < goals.count && counter->cheapest != UNREACHED; i++)
        if (field_get(&field, goals.items[i]) == counter->cheapest)
            ok = add_goal(counter, plain_state(goals.items[i]));
    ok = ok && follow_back(counter, total);
    counter->field = NULL;
    field_destroy(&field);
    return ok;
}

/* With no goal, a tour ends at a target or at the last waypoint. */
static bool aim(struct state_search *search, struct nodes goals, struct error *error)
{
    const struct topology *topology = &search->space.topology;
    if (goals.count > 0)
        return state_search_aim(search, goals, true, error);
    size_t waypoints = topology->waypoints.count;
    return state_search_aim(search, nodes_of(topology->targets), false, error) &&
           (waypoints == 0 ||
            state_search_aim(search, nodes_of(topology->waypoints.items[waypoints - 1]), false,
                             error));
}

static bool count_states(struct counter *counter, const struct rules *rules, struct nodes starts,
                         struct nodes goals, struct route_count *total)
{
    struct state_search search;
    bool ok = state_search_create(&search, counter->grid, rules, false, counter->error) &&
              topology_track_targets(&search.space.topology, &search.needs.keys, counter->error);
    search.is_exhaustive = true;
    ok = ok && aim(&search, goals, counter->error) &&
         state_search_run(&search, starts, counter->error);
    counter->search = &search;
    counter->cheapest = search.cheapest;
    for (size_t i = 0; ok && i < search.arrivals.count; i++)
        ok = add_goal(counter, search.arrivals.items[i]);
    ok = ok && follow_back(counter, total);
    counter->search = NULL;
    state_search_destroy(&search);
    return ok;
}

bool search_ties(const struct grid *grid, const struct rules *rules, struct nodes starts,
                 struct nodes goals, struct route_count *count, struct grid *cells,
                 struct error *error)
{
    struct counter counter = {.grid = grid, .cheapest = UNREACHED, .cells = cells, .error = error};
    *count = (struct route_count){0};
    bool ok = (rules->topology ? count_states : count_plain)(&counter, rules, starts, goals, count);
    radix_heap_destroy(&counter.front);
    state_table_destroy(&counter.slots);
    free(counter.served.items);
    free(counter.counts);
    return ok;
}
