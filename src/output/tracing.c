#include "output/tracing.h"

#include <math.h>

#include "base/memory.h"

static const double END_PER_LINE = 2.1, FINEST_END = 3;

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
    return add_routes(tracing, viewport, error) &&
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
