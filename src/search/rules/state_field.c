#include "search/rules/state_field.h"

struct kept_states {
    struct field_states base; /* First, so that a field can point at the whole. */
    struct state_search search;
};

struct state_search *state_field_search(const struct field *field)
{
    return &((struct kept_states *)field->states)->search;
}

struct walker state_field_start(const struct field *field, struct point node)
{
    return walker_start(&state_field_search(field)->space.topology, node);
}

uint64_t state_field_distance(const struct field *field, struct walker walker)
{
    const struct state_search *search = state_field_search(field);
    return state_table_get(&search->distances, space_state(&search->space, walker));
}

struct choice {
    const struct state_search *search;
    uint64_t distance;
    struct edge *edge;
};

static bool skip_unless_cheapest(void *context, const struct edge *edge)
{
    const struct choice *choice = context;
    uint64_t rest = state_table_get(&choice->search->distances, edge->state);
    *choice->edge = *edge;
    return rest == UNREACHED || rest + edge->distance != choice->distance;
}

/* Finds the first edge from a state that lies on a cheapest way. */
static bool choose_edge(const struct state_search *search, uint64_t state, struct edge *edge)
{
    struct choice choice = {search, state_table_get(&search->distances, state), edge};
    return choice.distance != 0 && choice.distance != UNREACHED &&
           !space_successors(&search->space, state, false, skip_unless_cheapest, &choice);
}

bool state_field_step(const struct field *field, struct walker *walker, struct edge *edge)
{
    const struct state_search *search = state_field_search(field);
    if (!choose_edge(search, space_state(&search->space, *walker), edge))
        return false;
    if (space_is_hub(&search->space, edge->state) && !choose_edge(search, edge->state, edge))
        return false;
    *walker = space_walker(&search->space, edge->state);
    return true;
}

static int first_direction(const struct field *field, struct point node)
{
    const struct state_search *search = state_field_search(field);
    struct walker walker = state_field_start(field, node);
    struct edge edge;
    if (choose_edge(search, space_state(&search->space, walker), &edge))
        return edge.direction;
    return field_get(field, node) == 0 ? ARRIVED : NO_WAY;
}

static void destroy_states(struct field_states *states)
{
    state_search_destroy(&((struct kept_states *)states)->search);
    free(states);
}

/* Gathers the distances of whole routes by node. */
struct projection {
    const struct state_search *search;
    struct field *field;
    bool overflowed;
};

static void project(void *context, struct walker walker, uint64_t distance)
{
    struct projection *projection = context;
    const struct space *space = &projection->search->space;
    bool is_whole_route = walker.passed == space->topology.waypoints.count;
    if (projection->search->reverse)
        is_whole_route = space_state(space, walker) ==
                         space_state(space, walker_start(&space->topology, walker.node));
    if (!is_whole_route || distance >= field_get(projection->field, walker.node))
        return;
    projection->overflowed |= distance >= NARROW_FAR;
    field_set(projection->field, walker.node, distance);
}

static bool fill_field(const struct state_search *search, int threads, struct field *field,
                       struct error *error)
{
    const struct space *space = &search->space;
    for (bool wide = false;; wide = true) {
        if (!field_create(field, space->grid, space->moves, wide, threads, error))
            return false;
        field->outward = !search->reverse;
        field->move_costs = space->units;
        struct projection projection = {search, field, false};
        state_search_each(search, project, &projection);
        if (wide || !projection.overflowed)
            return true;
        field_destroy(field);
    }
}

bool state_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                 bool outward, struct field *field, struct error *error)
{
    *field = (struct field){0};
    struct kept_states *states = allocate(1, sizeof *states, error);
    if (!states)
        return false;
    states->base = (struct field_states){first_direction, destroy_states};
    bool ok = state_search_create(&states->search, grid, rules, !outward, error) &&
              state_search_run(&states->search, sources, error) &&
              fill_field(&states->search, rules->threads, field, error);
    if (ok && !outward)
        field->states = &states->base;
    else
        destroy_states(&states->base);
    return ok;
}
