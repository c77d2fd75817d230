#include "search/rules/state_search.h"

#include "base/memory.h"
#include "grid/sets/boxes.h"

/* A*'s estimate under a topology. It is consistent: no edge lowers it by more than its distance.
 * The estimate is the distance through the bounding boxes of the remaining waypoints to that of the
 * goals, if there were no walls, doors or turns, all ground were the cheapest, and a teleport led
 * anywhere within the bounding box of all teleports. */

/* Estimates are cut to this, which keeps them consistent and their sums within 64 bits. */
#define HIGHEST_ESTIMATE ((uint64_t)1 << 61)

struct estimate_stage {
    struct rectangle target;
    uint64_t from_teleports; /* To the target. */
    uint64_t beyond;         /* From the target to the goals. */
};

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static struct rectangle add_to_box(struct rectangle box, struct nodes nodes)
{
    for (size_t i = 0; i < nodes.count; i++)
        box = box_union(box, box_around(nodes.items[i], 0));
    return box;
}

/* The cells from one span to another. `period` is 0 if the axis does not wrap. */
static inline int span_gap(int a, int a_size, int b, int b_size, int period)
{
    int gap = max_int(0, max_int(a - (b + b_size - 1), b - (a + a_size - 1)));
    if (period == 0)
        return gap;
    int extent = max_int(a + a_size, b + b_size) - 1 - min_int(a, b);
    return min_int(gap, period - extent);
}

static inline uint64_t walk(const struct state_estimate *estimate, struct rectangle a,
                            struct rectangle b)
{
    int halve = estimate->space->grid->step - 1;
    int dx = span_gap(a.x, a.width, b.x, b.width, estimate->period.x) >> halve;
    int dy = span_gap(a.y, a.height, b.y, b.height, estimate->period.y) >> halve;
    return (uint64_t)max_int(dx, dy) * estimate->along +
           (uint64_t)min_int(dx, dy) * estimate->aside;
}

static inline uint64_t estimate_from(const struct state_estimate *estimate, struct rectangle from,
                                     const struct estimate_stage *stage)
{
    uint64_t distance = walk(estimate, from, stage->target);
    if (estimate->teleports.width > 0)
        distance =
            lesser(distance, walk(estimate, from, estimate->teleports) + stage->from_teleports);
    return lesser(distance + stage->beyond, HIGHEST_ESTIMATE);
}

/* Cheap diagonals can zigzag along an axis, and dear ones are never used. */
static void set_rates(struct state_estimate *estimate)
{
    const struct space *space = estimate->space;
    uint64_t diagonal = 2 * space->straight;
    if (space->moves == 8)
        diagonal = lesser(diagonal, space->diagonal);
    uint64_t along = lesser(space->straight, diagonal);
    uint64_t highest = HIGHEST_ESTIMATE / (uint64_t)(space->grid->width + space->grid->height);
    estimate->along = lesser(along * space->weights.least, highest);
    estimate->aside = lesser((diagonal - along) * space->weights.least, highest);
}

/* The caller destroys it, also after a failure. */
static bool state_estimate_create(struct state_estimate *estimate, const struct space *space,
                                  struct nodes goals, struct error *error)
{
    const struct topology *topology = &space->topology;
    size_t last = topology->waypoints.count;
    *estimate = (struct state_estimate){.space = space};
    if (!(estimate->stages = allocate(last + 1, sizeof *estimate->stages, error)))
        return false;
    set_rates(estimate);
    if (topology->wraps_x)
        estimate->period.x = grid_columns(space->grid) * space->grid->step;
    if (topology->wraps_y)
        estimate->period.y = grid_rows(space->grid) * space->grid->step;
    for (size_t i = 0; i < topology->teleports.count; i++)
        estimate->teleports =
            add_to_box(estimate->teleports, nodes_of(topology->teleports.items[i]));
    if (topology->floors.count > 1) /* Like a teleport, a climb crosses much of the grid. */
        estimate->teleports = grid_area(space->grid);
    for (size_t i = last + 1; i-- > 0;) {
        struct estimate_stage *stage = &estimate->stages[i];
        struct nodes targets = i == last ? goals : nodes_of(topology->waypoints.items[i]);
        stage->target = add_to_box(stage->target, targets);
        stage->from_teleports = walk(estimate, estimate->teleports, stage->target);
        if (i < last)
            stage->beyond = estimate_from(estimate, stage->target, stage + 1);
    }
    return true;
}

static void state_estimate_destroy(struct state_estimate *estimate)
{
    free(estimate->stages);
    *estimate = (struct state_estimate){0};
}

static uint64_t state_estimate_of(const struct state_estimate *estimate, uint64_t state)
{
    struct rectangle from = estimate->teleports;
    if (!space_is_hub(estimate->space, state))
        from = box_around(space_node(estimate->space, state_place(state)), 0);
    return estimate_from(estimate, from, &estimate->stages[state_passed(state)]);
}

/* A search may hold this many states, in 512 MB, beyond one for each node and facing. */
enum { MAX_EXTRA_STATES = 1 << 26 };

bool states_add(struct states *states, uint64_t state, struct error *error)
{
    if (!reserve(&states->items, &states->capacity, states->count + 1, sizeof state, error))
        return false;
    states->items[states->count++] = state;
    return true;
}

bool state_search_create(struct state_search *search, const struct grid *grid,
                         const struct rules *rules, bool reverse, struct error *error)
{
    *search = (struct state_search){.reverse = reverse, .cheapest = UNREACHED};
    size_t stages = rules->topology->waypoints.count + 1;
    search->needs = (struct walker){.passed = (uint32_t)stages - 1, .facing = FACING_ANY};
    if (!space_init(&search->space, grid, rules, error) ||
        !(search->bounds = allocate_raw(stages, sizeof *search->bounds, error)))
        return false;
    for (size_t i = 0; i < stages; i++)
        search->bounds[i] = move_costs_limit(&search->space.units, rules->range);
    return true;
}

void state_search_destroy(struct state_search *search)
{
    state_table_destroy(&search->distances);
    state_table_destroy(&search->goals);
    state_estimate_destroy(&search->estimate);
    radix_heap_destroy(&search->front);
    free(search->bounds);
    free(search->arrivals.items);
    *search = (struct state_search){0};
}

bool state_search_aim(struct state_search *search, struct nodes goals, bool estimates,
                      struct error *error)
{
    for (size_t i = 0; i < goals.count; i++)
        if (!state_table_set(&search->goals, grid_node_number(search->space.grid, goals.items[i]),
                             0, error))
            return false;
    return !estimates || state_estimate_create(&search->estimate, &search->space, goals, error);
}

bool state_search_is_goal(const struct state_search *search, uint64_t state)
{
    if (state_table_get(&search->goals, state_place(state)) != 0)
        return false;
    struct walker walker = space_walker(&search->space, state), needs = search->needs;
    return walker_has_all(walker, needs) &&
           (needs.facing == FACING_ANY || needs.facing == walker.facing);
}

static uint64_t estimate_of(const struct state_search *search, uint64_t state)
{
    return search->estimate.stages ? state_estimate_of(&search->estimate, state) : 0;
}

bool state_search_allows(const struct state_search *search, uint64_t state, uint64_t distance)
{
    if (distance > state_table_get(&search->distances, state))
        return false;
    uint64_t total = distance + estimate_of(search, state);
    return total <= search->cheapest && total <= search->bounds[state_passed(state)];
}

static bool check_size(const struct state_search *search, uint64_t states, struct error *error)
{
    if (states <= MAX_EXTRA_STATES + (uint64_t)search->space.node_count * (FACING_ANY + 1))
        return true;
    return fail(
        error,
        "the keys, waypoints and targets make more than %d million states to search on this "
        "map; use fewer of them, or a smaller map",
        MAX_EXTRA_STATES / 1000000);
}

/* An entry of the heap takes the room of two states, and the heap's lists keep twice that. */
static uint64_t size_in_states(const struct state_search *search)
{
    return (uint64_t)search->distances.count * STATES_PER_PAGE + 4 * (uint64_t)search->front.count;
}

struct expansion {
    struct state_search *search;
    uint64_t distance; /* Of the state whose edges are offered. */
    struct error *error;
};

static bool offer(void *context, const struct edge *edge)
{
    const struct expansion *from = context;
    struct state_search *search = from->search;
    uint64_t distance = from->distance + edge->distance;
    uint64_t *known = state_table_find(&search->distances, edge->state);
    if (known && distance >= *known)
        return true;
    uint64_t total = distance + estimate_of(search, edge->state);
    if (total > search->bounds[state_passed(edge->state)])
        return true;
    if (distance > LONGEST_DISTANCE)
        return move_costs_overflow(from->error);
    if (known)
        *known = distance;
    else if (!check_size(search, size_in_states(search), from->error) ||
             !state_table_set(&search->distances, edge->state, distance, from->error))
        return false;
    return radix_heap_push(&search->front, (struct heap_entry){total, edge->state}, from->error);
}

bool state_search_offer(struct state_search *search, uint64_t state, uint64_t distance,
                        struct error *error)
{
    return offer(&(struct expansion){search, distance, error}, &(struct edge){.state = state});
}

bool state_search_note_change(struct state_search *search, uint64_t state, struct error *error)
{
    if (!search->changes || space_is_hub(&search->space, state))
        return true;
    return points_add(search->changes, space_node(&search->space, state_place(state)), error);
}

static bool add_source(struct state_search *search, struct walker walker, struct error *error)
{
    return state_search_offer(search, space_state(&search->space, walker), 0, error);
}

static bool add_goal(struct state_search *search, struct point node, struct error *error)
{
    const struct space *space = &search->space;
    struct walker walker = {.node = node,
                            .passed = (uint32_t)space->topology.waypoints.count,
                            .facing = lowest_bit(space_facings(space))};
    int keys = __builtin_popcount(topology_useful_keys(&space->topology));
    if (!check_size(search, (uint64_t)space->node_count << keys, error))
        return false;
    do {
        if (!add_source(search, walker, error))
            return false;
    } while (space_next_variant(space, &walker));
    return true;
}

/* Takes the first state to pass a waypoint. If that is a single node and no key is missing, one who
 * comes later can gain only by facing better. This keeps many waypoints from multiplying the work.
 */
static void note_waypoint(struct state_search *search, struct heap_entry arrival)
{
    const struct topology *topology = &search->space.topology;
    struct walker walker = space_walker(&search->space, arrival.item);
    search->most_passed = walker.passed;
    if (topology->waypoints.items[walker.passed - 1].count > 1 ||
        walker.keys != topology_useful_keys(topology))
        return;
    uint64_t bound = arrival.key + 4 * search->space.eighth_turn;
    for (uint32_t i = walker.passed; i-- > 0 && search->bounds[i] > bound;)
        search->bounds[i] = bound;
}

/* Whether it is cheaper to come to the same place facing another way, and to turn there. */
static bool is_outdone(const struct state_search *search, uint64_t state, uint64_t distance)
{
    const struct space *space = &search->space;
    if (search->reverse || space->eighth_turn == 0 || state_facing(state) == FACING_ANY)
        return false;
    for (int facing = 0; facing < space->moves; facing++) {
        uint64_t other = state_table_get(&search->distances, state_turned(state, facing));
        if (other < distance && distance - other > space_turn(space, facing, state_facing(state)))
            return true;
    }
    return false;
}

static bool spread(struct state_search *search, struct error *error)
{
    while (search->front.count > 0) {
        struct heap_entry next;
        if (!radix_heap_pop(&search->front, &next, error))
            return false;
        if (next.key > search->cheapest)
            break;
        uint64_t state = next.item, distance = state_table_get(&search->distances, state);
        bool is_current = next.key == distance + estimate_of(search, state);
        if (!is_current || next.key > search->bounds[state_passed(state)])
            continue;
        if (!search->reverse && !search->is_exhaustive && state_passed(state) > search->most_passed)
            note_waypoint(search, next);
        if (state_search_is_goal(search, state)) {
            search->cheapest = distance;
            if (!search->is_exhaustive && search->expanded < search->space.node_count)
                break;
            if (!states_add(&search->arrivals, state, error))
                return false;
            continue;
        }
        if (is_outdone(search, state, distance))
            continue;
        search->expanded++;
        struct expansion expansion = {search, distance, error};
        if (!state_search_note_change(search, state, error) ||
            !space_successors(&search->space, state, search->reverse, offer, &expansion))
            return false;
    }
    return true;
}

bool state_search_run(struct state_search *search, struct nodes sources, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < sources.count; i++) {
        struct point node = sources.items[i];
        if (!grid_open(search->space.grid, node.x, node.y))
            continue;
        ok = search->reverse
                 ? add_goal(search, node, error)
                 : add_source(search, walker_start(&search->space.topology, node), error);
    }
    ok = ok && spread(search, error);
    radix_heap_destroy(&search->front);
    return ok;
}

void state_search_each(const struct state_search *search, state_visitor *visit, void *context)
{
    for (size_t i = 0; i < search->distances.size; i++) {
        const struct state_page *page = &search->distances.pages[i];
        for (size_t at = 0; page->distances && at < STATES_PER_PAGE; at++)
            if (page->distances[at] != UNREACHED &&
                !space_is_hub(&search->space, state_of_slot(page->first + at)))
                visit(context, space_walker(&search->space, state_of_slot(page->first + at)),
                      page->distances[at]);
    }
}
