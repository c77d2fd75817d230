/* Walking down a field. The way on from a node does not depend on how one came there, so two
 * routes that meet stay together, and the later one can stop and point at the earlier. */
#include "search/trace.h"

#include <math.h>

#include "base/memory.h"
#include "search/rules/state_field.h"

/* Where an earlier route passed a node. */
struct visit {
    size_t slot;
    const struct route *route; /* NULL in an empty place of the table. */
    size_t at;
};

/* A hash table, so that a few short routes on a large map stay cheap. */
struct visits {
    struct visit *table;
    size_t count, size; /* The size is 0 or a power of two, and at least twice the count. */
};

static struct visit *place_of(const struct visits *visits, size_t slot)
{
    size_t place = (size_t)(slot * UINT64_C(0x9e3779b97f4a7c15) >> 31);
    for (;; place++) {
        struct visit *visit = &visits->table[place & (visits->size - 1)];
        if (!visit->route || visit->slot == slot)
            return visit;
    }
}

static bool make_room(struct visits *visits, size_t more, struct error *error)
{
    struct visits larger = {.count = visits->count, .size = visits->size ? visits->size : 1};
    while (larger.size < 2 * (visits->count + more))
        larger.size *= 2;
    if (larger.size == visits->size)
        return true;
    larger.table = allocate(larger.size, sizeof *larger.table, error);
    if (!larger.table)
        return false;
    for (size_t i = 0; i < visits->size; i++)
        if (visits->table[i].route)
            *place_of(&larger, visits->table[i].slot) = visits->table[i];
    free(visits->table);
    *visits = larger;
    return true;
}

static bool remember(struct visits *visits, const struct field *field, const struct route *route,
                     struct error *error)
{
    size_t own = route->count - (route->joins != NULL);
    if (!make_room(visits, own, error))
        return false;
    for (size_t at = 0; at < own; at++) {
        size_t slot = field_slot(field, route->nodes[at]);
        *place_of(visits, slot) = (struct visit){slot, route, at};
    }
    visits->count += own;
    return true;
}

static bool try_to_join(struct route *route, const struct visits *visits, size_t slot)
{
    const struct visit *visit = visits->count ? place_of(visits, slot) : NULL;
    if (!visit || !visit->route)
        return false;
    route->joins = visit->route;
    route->joins_at = visit->at;
    route->steps += visit->route->steps - visit->at;
    route->to = visit->route->to;
    return true;
}

static bool walk(const struct field *field, struct point start, const struct visits *visits,
                 struct route *route, struct error *error)
{
    *route = (struct route){.from = start, .to = start};
    if (field_get(field, start) == UNREACHED)
        return true;
    route->found = true;
    route->cost = field_value(field, start);
    for (size_t capacity = 0;; route->steps++) {
        if (!reserve(&route->nodes, &capacity, route->count + 1, sizeof *route->nodes, error))
            return false;
        route->nodes[route->count++] = route->to;
        int direction = field_direction(field, route->to);
        if (try_to_join(route, visits, field_slot(field, route->to)) || direction < 0)
            return true;
        route->to = point_moved(route->to, direction, field->grid->step);
    }
}

double trace_cost(const struct field *field, struct walker walker)
{
    if (!field->states)
        return field_value(field, walker.node);
    return move_costs_to_cost(&field->move_costs, state_field_distance(field, walker));
}

bool trace_step(const struct field *field, struct walker walker, struct step *step)
{
    struct edge edge = {0};
    struct point from = walker.node;
    if (field->states) {
        if (!state_field_step(field, &walker, &edge))
            return false;
    } else {
        int direction = field_direction(field, from);
        if (direction < 0)
            return false;
        walker.node = point_moved(from, direction, field->grid->step);
        edge.distance = field_move(field, from, walker.node, direction);
    }
    *step = (struct step){walker, edge.jump, move_costs_to_cost(&field->move_costs, edge.distance)};
    return true;
}

bool trace_walker(const struct field *field, struct walker walker, struct route *route,
                  struct error *error)
{
    *route = (struct route){.from = walker.node, .to = walker.node};
    double cost = trace_cost(field, walker);
    if (isinf(cost))
        return true;
    struct step step = {.to = walker};
    size_t capacity = 0;
    do {
        if (!route_append(route, &capacity, step.to.node, step.jump, error)) {
            route_destroy(route);
            return false;
        }
    } while (trace_step(field, step.to, &step));
    route_finish(route, cost);
    return true;
}

bool search_trace(const struct field *field, struct nodes starts, struct route *routes,
                  struct error *error)
{
    struct visits visits = {0};
    size_t begun = 0;
    bool ok = true;
    while (ok && begun < starts.count) {
        struct route *route = &routes[begun];
        struct point start = starts.items[begun++];
        if (field->states)
            ok = trace_walker(field, state_field_start(field, start), route, error);
        else
            ok = walk(field, start, &visits, route, error) &&
                 (begun == starts.count || remember(&visits, field, route, error));
    }
    while (!ok && begun > 0)
        route_destroy(&routes[--begun]);
    free(visits.table);
    return ok;
}

bool trace_cheapest(const struct field *field, struct nodes starts, struct route *route,
                    struct error *error)
{
    const struct point *best = starts.items;
    for (size_t i = 1; i < starts.count; i++)
        if (field_get(field, starts.items[i]) < field_get(field, *best))
            best = &starts.items[i];
    return search_trace(field, (struct nodes){best, 1}, route, error);
}
