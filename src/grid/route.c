#include "grid/route.h"

#include <string.h>

#include "base/memory.h"

bool route_append(struct route *route, size_t *capacity, struct point node, enum jump jump,
                  struct error *error)
{
    size_t jump_capacity = route->jumps ? *capacity : 0;
    if (!reserve(&route->nodes, capacity, route->count + 1, sizeof node, error))
        return false;
    if ((route->jumps || jump != JUMP_NONE) && jump_capacity < *capacity) {
        uint8_t *jumps = allocate(*capacity, 1, error);
        if (!jumps)
            return false;
        if (route->jumps)
            memcpy(jumps, route->jumps, route->count);
        free(route->jumps);
        route->jumps = jumps;
    }
    if (route->jumps)
        route->jumps[route->count] = (uint8_t)jump;
    route->nodes[route->count++] = node;
    return true;
}

void route_finish(struct route *route, double cost)
{
    route->found = true;
    route->steps = route->count - 1;
    route->from = route->nodes[0];
    route->to = route->nodes[route->steps];
    route->cost = cost;
}

bool route_unfold(const struct route *route, struct route *whole, struct error *error)
{
    *whole = *route;
    whole->joins = NULL;
    whole->count = 0;
    whole->nodes = NULL;
    whole->jumps = NULL;
    if (!route->nodes)
        return true;
    whole->nodes = allocate_raw(route->steps + 1, sizeof *whole->nodes, error);
    if (!whole->nodes)
        return false;
    if (route->jumps) {
        if (!(whole->jumps = allocate_raw(route->count, 1, error))) {
            route_destroy(whole);
            return false;
        }
        memcpy(whole->jumps, route->jumps, route->count);
    }
    for (size_t first = 0; route; first = route->joins_at + 1, route = route->joins) {
        size_t count = route->count - first;
        memcpy(whole->nodes + whole->count, route->nodes + first, count * sizeof *route->nodes);
        whole->count += count;
    }
    return true;
}

void route_destroy(struct route *route)
{
    free(route->nodes);
    free(route->jumps);
    *route = (struct route){0};
}
