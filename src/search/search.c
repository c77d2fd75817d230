/* Picks the engine for each job. */
#include "search/search.h"

#include "search/plain/bfs_bitboard.h"
#include "search/plain/bfs_queue.h"
#include "search/plain/dijkstra.h"
#include "search/plain/dijkstra_blocks.h"
#include "search/rules/state_field.h"
#include "search/rules/state_route.h"

typedef bool flood_engine(struct flood *flood, struct error *error);

static flood_engine *engine_for(const struct flood *flood)
{
    bool by_queue = bfs_queue_suits(flood);
    if (dijkstra_blocks_suits(flood) && !(by_queue && bfs_queue_is_faster(flood->field->grid)))
        return dijkstra_blocks_flood;
    return by_queue ? bfs_queue_flood : dijkstra_flood;
}

static bool run_flood(const struct grid *grid, const struct rules *rules, bool outward, bool wide,
                      struct flood *flood, struct error *error)
{
    if (!field_create(flood->field, grid, rules->moves, wide, rules->threads, error))
        return false;
    flood->field->outward = outward;
    flood->threads = rules->threads;
    flood->limit = move_costs_limit(&flood->field->move_costs, rules->range);
    if (engine_for(flood)(flood, error))
        return true;
    field_destroy(flood->field);
    return false;
}

/* Nearly every field fits 32 bits, and the only way to know is to try. */
static bool fill_field(const struct grid *grid, const struct rules *rules, bool outward,
                       struct flood *flood, struct error *error)
{
    if (!run_flood(grid, rules, outward, false, flood, error))
        return false;
    if (!flood->overflowed)
        return true;
    field_destroy(flood->field);
    return run_flood(grid, rules, outward, true, flood, error);
}

bool search_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                  bool outward, struct field *field, struct error *error)
{
    if (rules->topology)
        return state_field(grid, rules, sources, outward, field, error);
    struct flood flood = {.field = field, .sources = sources};
    return fill_field(grid, rules, outward, &flood, error);
}

static bool route_by_field(const struct grid *grid, const struct rules *rules, struct nodes starts,
                           struct nodes goals, struct route *route, struct grid *explored,
                           struct error *error)
{
    struct field field;
    struct flood flood = {.field = &field, .sources = goals, .until = starts.items};
    if (!fill_field(grid, rules, false, &flood, error))
        return false;
    bool ok = trace_cheapest(&field, starts, route, error);
    if (ok && explored)
        field_mark_within(&field, route->found ? field_get(&field, route->from) : LONGEST_DISTANCE,
                          explored);
    field_destroy(&field);
    return ok;
}

static bool route_by_astar(const struct grid *grid, const struct rules *rules, struct nodes starts,
                           struct nodes goals, struct route *route, struct grid *explored,
                           struct error *error)
{
    struct router *router = router_create(grid, rules, error);
    bool ok = router && astar_route(router, starts, goals, route, error);
    if (ok && explored)
        astar_mark_explored(router, explored);
    router_destroy(router);
    return ok;
}

bool search_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                  struct nodes goals, struct route *route, struct grid *explored,
                  struct error *error)
{
    *route = (struct route){0};
    if (explored && !grid_create_like(explored, grid, error))
        return false;
    if (starts.count == 0)
        return true;

    bool moves_are_equal = !grid->terrain && rules->moves == 4 && !rules->topology;
    if (moves_are_equal && !explored && rules->algorithm != ALGORITHM_ASTAR) {
        if (starts.count == 1 && goals.count == 1 && room_route_suits(grid))
            return room_route(grid, rules, starts.items[0], goals.items[0], route, error);
        return bfs_bitboard_route(grid, rules, starts, goals, route, error);
    }
    bool ok;
    if (rules->topology)
        ok = state_route(grid, rules, starts, goals, route, &(struct effort){.explored = explored},
                         error);
    else if (rules->algorithm == ALGORITHM_ASTAR)
        ok = route_by_astar(grid, rules, starts, goals, route, explored, error);
    else
        ok = route_by_field(grid, rules, starts, goals, route, explored, error);
    if (!ok && explored)
        grid_destroy(explored);
    return ok;
}
