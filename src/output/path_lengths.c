#include "output/path_lengths.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "output/jumps.h"

/* Of the step to node `index`, between two positions. A teleport has no length, and a climb or a
 * step over the edge is as long as any other. */
static double step_length(const struct scene *scene, const struct route *route, size_t index,
                          struct point from, struct point to)
{
    enum jump jump = route_jump(route, index);
    if (jump == JUMP_UP || jump == JUMP_DOWN)
        return 1;
    if (jump != JUMP_TELEPORT && jump != JUMP_WRAP)
        return point_distance(from, to);
    return scene->maze->tile * point_distance((struct point){0, 0}, step_heading(route, index));
}

/* A route joins only earlier ones, which are measured already. */
static bool measure_route(struct path_lengths *lengths, size_t number, struct error *error)
{
    const struct scene *scene = lengths->scene;
    const struct route *route = &scene->routes[number];
    struct route_length *own = &lengths->routes[number];
    size_t last = route->count - 1;
    if (!(own->remaining = allocate(route->count, sizeof *own->remaining, error)))
        return false;
    if (route->joins) {
        const struct route_length *tail = &lengths->routes[route->joins - scene->routes];
        own->remaining[last] = tail->remaining[route->joins_at];
        own->before_last = tail->before_last;
    }
    if (last > 0 && last == route->steps)
        own->before_last = route->nodes[last - 1];
    struct point next = node_position(scene, route->nodes[last]);
    for (size_t i = last; i > 0; i--) {
        struct point here = node_position(scene, route->nodes[i - 1]);
        own->remaining[i - 1] = own->remaining[i] + step_length(scene, route, i, here, next);
        next = here;
    }
    return true;
}

bool path_lengths_create(struct path_lengths *lengths, const struct scene *scene,
                         struct error *error)
{
    lengths->scene = scene;
    if (!(lengths->routes = allocate(scene->route_count, sizeof *lengths->routes, error)))
        return false;
    for (size_t i = 0; i < scene->route_count; i++)
        if (scene->routes[i].found && !measure_route(lengths, i, error))
            return false;
    return true;
}

void path_lengths_destroy(struct path_lengths *lengths)
{
    for (size_t i = 0; lengths->routes && i < lengths->scene->route_count; i++)
        free(lengths->routes[i].remaining);
    free(lengths->routes);
    *lengths = (struct path_lengths){0};
}

/* What a step gains in length when one of its ends is moved from a node's position to `end`. */
static double gain_at_end(const struct scene *scene, struct point node, struct point end,
                          struct point neighbour)
{
    struct point other = node_position(scene, neighbour);
    return point_distance(end, other) - point_distance(node_position(scene, node), other);
}

double path_length(const struct path_lengths *lengths, const struct answer *answer)
{
    const struct scene *scene = lengths->scene;
    const struct route *route = answer->route;
    const struct route_length *own = &lengths->routes[route - scene->routes];
    struct point first = end_position(scene, answer->start, route->from);
    struct point last = end_position(scene, answer->goal, route->to);
    if (route->jumps && (route_jump(route, 1) || route_jump(route, route->count - 1)))
        return own->remaining[0];
    if (route->steps <= 1)
        return route->steps == 0 ? 0 : point_distance(first, last);
    struct route_cursor second = route_advance((struct route_cursor){route, 0}, 1);
    return own->remaining[0] +
           gain_at_end(scene, route->from, first, second.route->nodes[second.index]) +
           gain_at_end(scene, route->to, last, own->before_last);
}
