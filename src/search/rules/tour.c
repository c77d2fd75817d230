/* The order is planned on the distances between the targets, and then each leg is searched for. */
#include "search/rules/tour.h"

#include <math.h>

#include "base/memory.h"
#include "search/rules/state_route.h"
#include "search/rules/tour_order.h"
#include "search/search.h"

/* A route while it is being joined from its legs. */
struct tour {
    const struct stops *stops;
    struct rules rules;
    struct route *route;
    size_t capacity;
    struct walker walker;
    bool *is_collected; /* By target. */
};

static bool add_leg(struct tour *tour, struct walker needs, struct error *error)
{
    const struct stops *stops = tour->stops;
    struct route *route = tour->route, leg;
    struct nodes starts = route->count == 0 ? stops->starts : (struct nodes){0};
    struct nodes here =
        route->count == 0 ? starts : (struct nodes){&route->nodes[route->count - 1], 1};
    bool ok = tour->rules.topology
                  ? state_leg(stops->grid, &tour->rules, starts, &tour->walker, needs, &leg, error)
                  : search_route(stops->grid, &tour->rules, here, (struct nodes){&needs.node, 1},
                                 &leg, NULL, error);
    for (size_t i = route->count > 0; ok && i < leg.count; i++) {
        const struct feature *target =
            topology_feature(&stops->topology, leg.nodes[i], FEATURE_TARGET, NULL);
        if (target)
            tour->is_collected[target->value] = true;
        ok = route_append(route, &tour->capacity, leg.nodes[i], route_jump(&leg, i), error);
    }
    route->cost += leg.cost;
    route_destroy(&leg);
    return ok;
}

/* A target that an earlier leg has passed needs no leg of its own. */
static bool join_legs(const struct stops *stops, const struct rules *rules, const uint32_t *order,
                      struct route *route, struct error *error)
{
    struct tour tour = {stops, *rules, route,
                        .is_collected = allocate(stops->target_count, sizeof(bool), error)};
    bool ok = tour.is_collected != NULL;
    tour.rules.range = INFINITY;
    if (topology_is_plain(rules->topology))
        tour.rules.topology = NULL;
    for (uint32_t i = 1; ok && i <= stops->target_count; i++)
        if (!tour.is_collected[stops->items[order[i]].target])
            ok = add_leg(&tour, stops->items[order[i]].walker, error);
    struct walker last = stops->items[order[stops->target_count]].last;
    last.facing = FACING_ANY;
    last.keys = 0;
    if (ok && (stops->goals.count > 0 || tour.walker.passed < last.passed))
        ok = add_leg(&tour, last, error);
    if (ok)
        route_finish(route, route->cost);
    free(tour.is_collected);
    return ok;
}

/* Whether any stop of a target that the start reaches leads on to the end, and its hops. */
static bool look_on_from(struct stops *stops, uint32_t target, enum miss *miss, size_t *hops,
                         struct error *error)
{
    *miss = MISS_UNREACHED;
    for (size_t i = 0; i < stops->items[FIRST_STOP].hop_count && *miss != MISS_RIVAL; i++) {
        struct hop hop = stops->items[FIRST_STOP].hops[i];
        if (hop.target != target)
            continue;
        if (!stops_flood(stops, hop.stop, error))
            return false;
        *miss = stops->items[hop.stop].finish == UNREACHED ? MISS_TRAP : MISS_RIVAL;
        *hops = stops->items[hop.stop].hop_count;
    }
    return true;
}

static bool is_reached(const struct stop *stop, uint32_t target)
{
    for (size_t i = 0; i < stop->hop_count; i++)
        if (stop->hops[i].target == target)
            return true;
    return false;
}

/* Blames the first target that is out of reach, or else the first that is a trap, or else the one
 * that leaves the fewest ways on. */
static bool blame_target(struct stops *stops, struct route *route, struct error *error)
{
    const struct point *targets = stops->topology.targets.items;
    for (uint32_t target = 0; target < stops->target_count; target++) {
        if (!is_reached(&stops->items[FIRST_STOP], target)) {
            route->miss = MISS_UNREACHED;
            route->to = targets[target];
            return true;
        }
    }
    if (stops->items[FIRST_STOP].finish == UNREACHED)
        return true;
    size_t fewest = SIZE_MAX, hops = 0;
    for (uint32_t target = 0; target < stops->target_count && route->miss != MISS_TRAP; target++) {
        if (!look_on_from(stops, target, &route->miss, &hops, error))
            return false;
        if (route->miss == MISS_TRAP || hops < fewest) {
            fewest = hops;
            route->to = targets[target];
        }
    }
    return true;
}

static bool check_range(struct route *route, double range, struct error *error)
{
    static const double ROUNDING = 1e-9; /* Of a sum of the legs' costs. */
    if (route->cost <= range * (1 + ROUNDING))
        return true;
    if (route->is_unproven)
        return fail(error,
                    "the tour that was found costs more than --range, and a cheaper one may exist");
    struct point from = route->from;
    route_destroy(route);
    route->from = from;
    return true;
}

bool tour_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                struct nodes goals, struct route *route, struct error *error)
{
    struct stops stops = {0};
    enum order_result result = ORDER_UNKNOWN;
    uint32_t *order = allocate(rules->topology->targets.count + 1, sizeof *order, error);
    *route = (struct route){.from = starts.items[0]};
    bool ok = order && stops_create(&stops, grid, rules, true, starts, goals, error) &&
              order_cheapest(&stops, order, &result, error);
    if (ok && result == ORDER_UNKNOWN) {
        /* Turns change the order little, and would make four times the stops. */
        stops_destroy(&stops);
        route->is_unproven = true;
        ok = stops_create(&stops, grid, rules, false, starts, goals, error) &&
             order_short(&stops, order, &result, error);
    }
    if (ok && result == ORDER_FOUND)
        ok = join_legs(&stops, rules, order, route, error) &&
             check_range(route, rules->range, error);
    else if (ok)
        ok = blame_target(&stops, route, error);
    stops_destroy(&stops);
    free(order);
    return ok;
}
