#include "output/tracing.h"

#include <math.h>

#include "base/memory.h"

static const double END_PER_LINE = 2.1, FINEST_END = 3;
/* An arc is thinner than a route, and curved enough not to be taken for a passage. */
static const double ARC_PER_LINE = 0.45, ARC_BULGE = 0.2;
static const double DASH_PITCH = 3.5; /* In widths of the arc. The round ends fill part of a gap. */

static bool add_discs(struct discs *discs, const struct viewport *viewport, const struct ends *ends,
                      struct error *error)
{
    double width = END_PER_LINE * viewport->line_width;
    if (viewport->scale < 1)
        width = fmax(FINEST_END, width);
    for (size_t i = 0; i < ends->count; i++) {
        struct point at = ends->items[i].at;
        if (!maze_contains(viewport->scene->maze, at))
            continue;
        if (!reserve(&discs->items, &discs->capacity, discs->count + 1, sizeof *discs->items,
                     error))
            return false;
        discs->items[discs->count++] = (struct disc){viewport_position(viewport, at), width};
    }
    return true;
}

/* A point of the parabola that a teleport is drawn as. It bulges towards the middle of the map. */
static struct vector arc_point(const struct viewport *viewport, struct vector from,
                               struct vector to, double share)
{
    struct vector along = {to.x - from.x, to.y - from.y};
    double inward =
        (viewport->width / 2.0 - from.x) * along.y - (viewport->height / 2.0 - from.y) * along.x;
    double room = min_int(viewport->width, viewport->height) / 2.5 / hypot(along.x, along.y);
    double aside = copysign(4 * fmin(ARC_BULGE, room) * share * (1 - share), inward);
    return (struct vector){from.x + along.x * share + along.y * aside,
                           from.y + along.y * share - along.x * aside};
}

static bool add_arc(struct polyline *arcs, const struct viewport *viewport, struct vector from,
                    struct vector to, struct error *error)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    int dashes = (int)ceil(length / (DASH_PITCH * fmax(arcs->width, 1)));
    bool ok = true;
    for (int i = 0; ok && i < dashes; i++)
        ok = polyline_add(arcs, arc_point(viewport, from, to, (i + 0.3) / dashes), error) &&
             polyline_add(arcs, arc_point(viewport, from, to, (i + 0.7) / dashes), error) &&
             polyline_add_gap(arcs, error);
    return ok;
}

static bool add_arcs(struct tracing *tracing, const struct viewport *viewport, struct error *error)
{
    const struct scene *scene = viewport->scene;
    if (!scene->topology || !topology_has(scene->topology, FEATURE_TELEPORT))
        return true;
    if (!reserve(&tracing->polylines, &tracing->polyline_capacity, tracing->polyline_count + 1,
                 sizeof *tracing->polylines, error))
        return false;
    struct polyline *arcs = &tracing->polylines[tracing->polyline_count++];
    *arcs = (struct polyline){.is_overhead = true, .width = ARC_PER_LINE * viewport->line_width};
    for (size_t i = 0; i < scene->route_count; i++) {
        const struct route *route = &scene->routes[i];
        for (size_t step = 1; step < route->count; step++)
            if (route_jump(route, step) == JUMP_TELEPORT &&
                !add_arc(arcs, viewport, viewport_node(viewport, route->nodes[step - 1]),
                         viewport_node(viewport, route->nodes[step]), error))
                return false;
    }
    return true;
}

static bool add_routes(struct tracing *tracing, const struct viewport *viewport,
                       struct error *error)
{
    size_t first = tracing->polyline_count, count = viewport->scene->route_count;
    if (count == 0)
        return true;
    if (!reserve(&tracing->polylines, &tracing->polyline_capacity, first + count,
                 sizeof *tracing->polylines, error))
        return false;
    while (tracing->polyline_count < first + count)
        tracing->polylines[tracing->polyline_count++] = (struct polyline){0};
    bool ok = route_polylines(tracing->polylines + first, viewport, error);
    for (size_t i = first; i < first + count; i++)
        tracing->polylines[i].width = viewport->line_width;
    return ok;
}

bool tracing_add(struct tracing *tracing, const struct viewport *viewport, struct error *error)
{
    const struct maze *maze = viewport->scene->maze;
    return add_routes(tracing, viewport, error) && add_arcs(tracing, viewport, error) &&
           add_discs(&tracing->starts, viewport, &maze->starts, error) &&
           add_discs(&tracing->goals, viewport, &maze->goals, error) &&
           labels_add(&tracing->labels, viewport, error);
}

void tracing_destroy(struct tracing *tracing)
{
    for (size_t i = 0; i < tracing->polyline_count; i++)
        free(tracing->polylines[i].points);
    free(tracing->polylines);
    free(tracing->starts.items);
    free(tracing->goals.items);
    free(tracing->labels.items);
    *tracing = (struct tracing){0};
}
