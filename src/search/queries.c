#include "search/queries.h"

#include <stdlib.h>

#include "search/landmarks.h"

bool search_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                    size_t count, struct error *error)
{
    if (rules->algorithm == ALGORITHM_AUTO && landmarks_suit(grid, routes, count))
        return landmarks_measure(grid, rules, routes, count, error);
    struct router *router = router_create(grid, rules, error);
    bool ok = router != NULL;
    for (struct route *route = routes; ok && route < routes + count; route++) {
        struct point to = route->to;
        ok = router_find(router, route->from, to, route, error);
        route->to = to;
        free(route->nodes);
        route->nodes = NULL;
        route->count = 0;
    }
    router_destroy(router);
    return ok;
}
