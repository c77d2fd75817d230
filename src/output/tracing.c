#include "output/tracing.h"

#include <math.h>

#include "base/memory.h"

static const double END_PER_LINE = 2.3, END_PER_HALO = 1.5, FINEST_END = 3;
/* However fine the maze, a few ends are this share of its side. Many would hide it. */
static const double SIDE_PER_END = 100;
enum { FEW_ENDS = 16 };
static const double RIM_SHARE = 0.12;  /* Of a dot's width. */
enum { SMALLEST_ROUND_END = 8 };       /* Pixels. A smaller one gets no rim, either. */
static const double QUERY_LINE = 0.45; /* Many routes that cross need thinner lines than one. */
/* An arc is thinner than a route, and curved enough not to be taken for a passage. */
static const double ARC_PER_LINE = 0.45, ARC_BULGE = 0.2;
static const double DASH_PITCH = 3.5; /* In widths of the arc. The round ends fill part of a gap. */
/* The ring round a gap: its least radius, in passages and as a share of the picture's side. */
static const double RING_RADIUS = 1.3, SIDE_PER_RING = 45, RING_PER_LINE = 0.18;
enum { RING_POINTS = 48 };

static struct disc end_style(const struct viewport *viewport)
{
    const struct scene *scene = viewport->scene;
    if (scene->view == VIEW_GRID && !scene->picture && viewport->scale > 1)
        return (struct disc){.width = viewport->corridor, .is_square = true};
    double width = fmax(END_PER_LINE * viewport->line_width, END_PER_HALO * viewport->halo_width);
    if (scene->view == VIEW_GRID) /* It must hide no wall. */
        return (struct disc){.width = fmin(width, viewport->corridor) * (1 - RIM_SHARE)};
    double least = max_int(viewport->width, viewport->height) / SIDE_PER_END;
    if (least >= SMALLEST_ROUND_END &&
        scene->maze->starts.count + scene->maze->goals.count <= FEW_ENDS)
        width = fmax(width, fmin(least, min_int(viewport->width, viewport->height) / 4.0));
    if (scene->has_queries && width > 0)
        width = fmax(width * sqrt(QUERY_LINE), fmin(least, SMALLEST_ROUND_END));
    if (viewport->scale < 1)
        width = fmax(FINEST_END, width);
    if (viewport->line_width == 0 && viewport->scale >= 1 && width > 0)
        return (struct disc){.width = width, .is_under = true};
    return (struct disc){.width = width, .rim = width < SMALLEST_ROUND_END ? 0 : RIM_SHARE * width};
}

static double within_side(double at, double radius, int side)
{
    return 2 * radius >= side ? side / 2.0 : fmin(fmax(at, radius), side - radius);
}

/* It is moved in from the picture's edge, so that it is whole. */
static bool add_disc(struct discs *discs, const struct viewport *viewport, struct vector at,
                     struct error *error)
{
    struct disc disc = end_style(viewport);
    disc.at = vector_of(within_side(at.x, disc.width / 2, viewport->width),
                        within_side(at.y, disc.width / 2, viewport->height));
    if (!reserve(&discs->items, &discs->capacity, discs->count + 1, sizeof disc, error))
        return false;
    discs->items[discs->count++] = disc;
    return true;
}

static bool add_discs(struct discs *discs, const struct viewport *viewport, const struct ends *ends,
                      struct error *error)
{
    for (size_t i = 0; i < ends->count; i++) {
        struct point at = ends->items[i].at;
        if (maze_contains(viewport->scene->maze, at) &&
            !add_disc(discs, viewport, viewport_position(viewport, at), error))
            return false;
    }
    return true;
}

static bool add_ends(struct tracing *tracing, const struct viewport *viewport, struct error *error)
{
    const struct scene *scene = viewport->scene;
    if (!scene->has_queries)
        return add_discs(&tracing->starts, viewport, &scene->maze->starts, error) &&
               add_discs(&tracing->goals, viewport, &scene->maze->goals, error);
    for (size_t i = 0; i < scene->route_count; i++) {
        const struct route *route = &scene->routes[i];
        if (!add_disc(&tracing->starts, viewport, viewport_node(viewport, route->from), error) ||
            !add_disc(&tracing->goals, viewport, viewport_node(viewport, route->to), error))
            return false;
    }
    return true;
}

/* An empty line that may cross walls; or NULL. */
static struct polyline *add_overhead_line(struct tracing *tracing, double width,
                                          struct error *error)
{
    if (!reserve(&tracing->polylines, &tracing->polyline_capacity, tracing->polyline_count + 1,
                 sizeof *tracing->polylines, error))
        return NULL;
    struct polyline *line = &tracing->polylines[tracing->polyline_count++];
    *line = (struct polyline){.is_overhead = true, .width = width};
    return line;
}

static bool add_ring(struct tracing *tracing, const struct viewport *viewport, struct error *error)
{
    const struct scene *scene = viewport->scene;
    if (!scene->gap)
        return true;
    struct vector a =
        viewport_position(viewport, maze_position(scene->source, scene->gap->closest[0]));
    struct vector b =
        viewport_position(viewport, maze_position(scene->source, scene->gap->closest[1]));
    double least = fmax(RING_RADIUS * viewport->corridor,
                        max_int(viewport->width, viewport->height) / SIDE_PER_RING);
    double radius = fmax(least, (vector_distance(a, b) + least) / 2);
    struct polyline *ring = add_overhead_line(tracing, fmax(1, RING_PER_LINE * least), error);
    bool ok = ring != NULL;
    for (int i = 0; ok && i <= RING_POINTS; i++)
        ok = polyline_add(
            ring, vector_on_circle(vector_mix(a, b, 0.5), radius, FULL_TURN * i / RING_POINTS),
            error);
    return ok;
}

/* A point of the parabola that a teleport or a climb is drawn as. It bulges towards the middle of
 * the map. */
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
    if (!scene_has_features(scene))
        return true;
    struct polyline *arcs = add_overhead_line(tracing, ARC_PER_LINE * viewport->line_width, error);
    if (!arcs)
        return false;
    for (size_t i = 0; i < scene->route_count; i++) {
        const struct route *route = &scene->routes[i];
        for (size_t step = 1; step < route->count; step++)
            if (jump_is_leap(route_jump(route, step)) &&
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
    double width = viewport->line_width;
    if (viewport->scene->has_queries && width > 0)
        width = fmax(1, QUERY_LINE * width);
    for (size_t i = first; i < first + count; i++) {
        tracing->polylines[i].width = width;
        tracing->polylines[i].halo_width = viewport->halo_width;
    }
    return ok;
}

bool tracing_add(struct tracing *tracing, const struct viewport *viewport, struct error *error)
{
    if (scene_is_puzzle(viewport->scene))
        return true;
    bool shows_routes = viewport->scene->view != VIEW_TIES; /* It would favour one of them. */
    return (!shows_routes ||
            (add_routes(tracing, viewport, error) && add_arcs(tracing, viewport, error))) &&
           add_ring(tracing, viewport, error) && add_ends(tracing, viewport, error) &&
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
