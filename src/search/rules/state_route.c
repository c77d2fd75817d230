/* Two passes, as in astar.c: the first finds the cheapest cost, and the second goes depth first
 * to the route that an inward field would give. After a long first pass, the states of the
 * cheapest routes are marked from the goals back, so that the second meets no dead end. */
#include "search/rules/state_route.h"

#include "search/rules/state_search.h"

/* A way on that is still to be tried. */
struct branch {
    uint64_t state, distance;
    size_t index; /* That its node would have on the route. */
    enum jump jump;
};

struct descent {
    const struct state_search *search;
    struct state_table tried;
    struct state_table useful; /* If it is empty, any state may be. */
    struct branch *stack;
    size_t count, capacity;
    uint64_t arrival;   /* The state in which the route ends. */
    struct branch from; /* What the next edges leave. Its index is that of their nodes. */
    struct error *error;
};

/* The way back from the goals. */
struct ascent {
    const struct state_search *search;
    struct state_table *useful;
    struct states stack;
    uint64_t distance; /* Of the state that the next edges enter. */
    struct error *error;
};

static bool mark_if_cheapest(void *context, const struct edge *edge)
{
    struct ascent *ascent = context;
    uint64_t distance = state_table_get(&ascent->search->distances, edge->state);
    if (distance == UNREACHED || distance + edge->distance != ascent->distance ||
        state_table_get(ascent->useful, edge->state) != UNREACHED)
        return true;
    return state_table_set(ascent->useful, edge->state, distance, ascent->error) &&
           states_add(&ascent->stack, edge->state, ascent->error);
}

static bool mark_useful(const struct state_search *search, struct state_table *useful,
                        struct error *error)
{
    struct ascent ascent = {search, useful, .distance = search->cheapest, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < search->arrivals.count; i++)
        ok = mark_if_cheapest(&ascent, &(struct edge){.state = search->arrivals.items[i]});
    while (ok && ascent.stack.count > 0) {
        uint64_t state = ascent.stack.items[--ascent.stack.count];
        ascent.distance = state_table_get(useful, state);
        ok = space_successors(&search->space, state, true, mark_if_cheapest, &ascent);
    }
    free(ascent.stack.items);
    return ok;
}

static bool push_branch(void *context, const struct edge *edge)
{
    struct descent *descent = context;
    struct branch branch = {edge->state, descent->from.distance + edge->distance,
                            descent->from.index, edge->jump};
    if (descent->useful.count > 0 && state_table_get(&descent->useful, branch.state) == UNREACHED)
        return true;
    if (!state_search_allows(descent->search, branch.state, branch.distance))
        return true;
    if (!reserve(&descent->stack, &descent->capacity, descent->count + 1, sizeof branch,
                 descent->error))
        return false;
    descent->stack[descent->count++] = branch;
    return true;
}

/* Turns over the top of the stack, so that what was pushed first is tried first. */
static void reverse_from(struct descent *descent, size_t first)
{
    for (size_t end = descent->count; first + 1 < end; first++, end--) {
        struct branch branch = descent->stack[first];
        descent->stack[first] = descent->stack[end - 1];
        descent->stack[end - 1] = branch;
    }
}

static bool descend(struct descent *descent, struct route *route, struct error *error)
{
    const struct space *space = &descent->search->space;
    for (size_t first = 0, capacity = 0; descent->count > 0;) {
        reverse_from(descent, first);
        struct branch branch = descent->stack[--descent->count];
        first = descent->count;
        if (state_table_get(&descent->tried, branch.state) != UNREACHED)
            continue;
        route->count = branch.index;
        if (!state_table_set(&descent->tried, branch.state, 0, error))
            return false;
        if (!space_is_hub(space, branch.state) &&
            !route_append(route, &capacity, space_node(space, state_place(branch.state)),
                          branch.jump, error))
            return false;
        descent->arrival = branch.state;
        if (state_search_is_goal(descent->search, branch.state))
            return true;
        descent->from = (struct branch){.distance = branch.distance, .index = route->count};
        if (!space_successors(space, branch.state, false, push_branch, descent))
            return false;
    }
    return fail(error, "cannot trace the route that was found");
}

/* Begins at the first of the states that has a cheapest way, and replaces them by the last. */
static bool build_route(const struct state_search *search, struct states *ends, struct route *route,
                        struct error *error)
{
    struct descent descent = {.search = search, .error = error};
    bool ok = mark_useful(search, &descent.useful, error);
    for (size_t i = 0; ok && i < ends->count; i++)
        ok = push_branch(&descent, &(struct edge){.state = ends->items[i]});
    ok = ok && descend(&descent, route, error);
    state_table_destroy(&descent.tried);
    state_table_destroy(&descent.useful);
    free(descent.stack);
    ends->count = 0;
    ok = ok && states_add(ends, descent.arrival, error);
    if (ok)
        route_finish(route, move_costs_to_cost(&search->space.units, search->cheapest));
    else
        route_destroy(route);
    return ok;
}

static bool add_starts(struct states *states, const struct space *space, struct nodes starts,
                       struct error *error)
{
    for (size_t i = 0; i < starts.count; i++)
        if (!states_add(states, space_state(space, walker_start(&space->topology, starts.items[i])),
                        error))
            return false;
    return true;
}

bool state_leg(const struct grid *grid, const struct rules *rules, struct nodes starts,
               struct walker *walker, struct walker needs, struct route *route, struct error *error)
{
    struct state_search search;
    struct states ends = {0};
    *route = (struct route){0};
    bool ok = state_search_create(&search, grid, rules, false, error) &&
              state_search_aim(&search, (struct nodes){&needs.node, 1},
                               rules->topology->waypoints.count == 0, error) &&
              (starts.count > 0 ? add_starts(&ends, &search.space, starts, error)
                                : states_add(&ends, space_state(&search.space, *walker), error));
    search.needs = needs;
    search.is_exhaustive = rules->topology->waypoints.count > 0;
    for (size_t i = 0; ok && i < ends.count; i++)
        ok = state_search_offer(&search, ends.items[i], 0, error);
    ok = ok && state_search_run(&search, (struct nodes){0}, error) &&
         build_route(&search, &ends, route, error);
    if (ok)
        *walker = space_walker(&search.space, ends.items[0]);
    free(ends.items);
    state_search_destroy(&search);
    return ok;
}

struct marking {
    struct grid *explored;
    uint64_t furthest;
};

static void mark_explored(void *context, struct walker walker, uint64_t distance)
{
    const struct marking *marking = context;
    if (distance <= marking->furthest)
        grid_set(marking->explored, walker.node.x, walker.node.y, true);
}

bool state_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                 struct nodes goals, struct route *route, struct effort *effort,
                 struct error *error)
{
    *route = (struct route){.from = starts.items[0]};
    bool estimates = rules->algorithm == ALGORITHM_ASTAR ||
                     (rules->algorithm == ALGORITHM_AUTO && !effort->explored);
    struct state_search search;
    struct states ends = {0};
    bool ok = state_search_create(&search, grid, rules, false, error) &&
              add_starts(&ends, &search.space, starts, error) &&
              state_search_aim(&search, goals, estimates && goals.count > 0, error) &&
              state_search_run(&search, starts, error) &&
              (search.cheapest == UNREACHED || build_route(&search, &ends, route, error));
    free(ends.items);
    effort->states = search.expanded;
    if (ok && effort->explored)
        state_search_each(&search, mark_explored,
                          &(struct marking){effort->explored, search.cheapest});
    state_search_destroy(&search);
    return ok;
}
