#include "output/drawing/tracing.h"

#include <math.h>

#include "base/memory.h"
#include "output/report.h"

/* A route as the line that is drawn. In a maze it runs down the middle of the passages, with
 * rounded bends. On a map it joins the points of the route. A cheapest route over pixels hugs every
 * corner. To be centred it is sampled at points a fraction of a passage apart, and each is pushed
 * off the walls and pulled towards its neighbours in turn, as in an elastic band. No move is made
 * that would take the line across a wall. */

enum { ROUNDS = 16, SMOOTHING_ROUNDS = 2, RAYS = 12, POINTS_PER_PASSAGE = 3, BEND_POINTS = 4 };
static const double RAY_SHARE = 0.62; /* Of a passage: just enough to reach both its walls. */
static const double PUSH = 0.3, PULL = 0.5;
static const double END_REACH = 1.5; /* In tiles: an end is in its node or in the next. */
static const double WIDE_PASSAGE =
    1.5; /* In tiles. In a narrower one a route is already central. */

static bool polyline_add(struct polyline *polyline, struct vector point, struct error *error)
{
    if (polyline->count == polyline->capacity &&
        !reserve(&polyline->points, &polyline->capacity, polyline->count + 1, sizeof point, error))
        return false;
    polyline->points[polyline->count++] = point;
    return true;
}

static bool polyline_add_gap(struct polyline *polyline, struct error *error)
{
    return polyline_add(polyline, (struct vector){NAN, NAN}, error);
}

size_t polyline_stroke_length(const struct polyline *polyline, size_t first, size_t end)
{
    size_t at = first;
    while (at < end && !isnan(polyline->points[at].x))
        at++;
    return at - first;
}

static bool is_floor(const struct viewport *viewport, struct vector at)
{
    return at.x >= 0 && at.y >= 0 && viewport_is_floor(viewport, (int)at.x, (int)at.y);
}

static bool is_clear(const struct viewport *viewport, struct vector from, struct vector to)
{
    int steps = (int)(2 * vector_distance(from, to) / viewport->scale) + 1;
    for (int i = 1; i <= steps; i++)
        if (!is_floor(viewport, vector_mix(from, to, (double)i / steps)))
            return false;
    return true;
}

/* On a coarse grid a route stops at a cell's middle. This carries it on to the door or the mark. */
static bool add_end(struct polyline *polyline, const struct viewport *viewport,
                    const struct ends *ends, struct kd_tree *tree, struct point node,
                    struct error *error)
{
    if (tree->count == 0)
        return true;
    const struct end *nearest = &ends->items[kd_tree_nearest(tree, node, INT64_MAX).index];
    struct vector middle = viewport_node(viewport, node),
                  end = viewport_position(viewport, nearest->at);
    double reach = END_REACH * viewport->scene->maze->tile * viewport->scale;
    if (vector_distance(end, middle) >= reach || !is_clear(viewport, middle, end))
        return true;
    return polyline_add(polyline, end, error);
}

static bool goes_straight_on(const struct point *node)
{
    return node[1].x - node[0].x == node[0].x - node[-1].x &&
           node[1].y - node[0].y == node[0].y - node[-1].y;
}

static bool add_bends(struct polyline *polyline, const struct viewport *viewport,
                      const struct route *route, struct error *error)
{
    for (size_t i = 0; i < route->count; i++)
        if ((i == 0 || i + 1 == route->count || !goes_straight_on(route->nodes + i)) &&
            !polyline_add(polyline, viewport_node(viewport, route->nodes[i]), error))
            return false;
    return true;
}

static bool add_samples(struct polyline *polyline, const struct viewport *viewport,
                        const struct route *route, struct error *error)
{
    struct vector point = viewport_node(viewport, route->from);
    bool ok = polyline_add(polyline, point, error);
    for (size_t i = 1; ok && i < route->count; i++) {
        struct vector here = viewport_node(viewport, route->nodes[i]);
        if (i + 1 == route->count ||
            vector_distance(point, here) >= viewport->corridor / POINTS_PER_PASSAGE ||
            !is_clear(viewport, point, viewport_node(viewport, route->nodes[i + 1])))
            ok = polyline_add(polyline, point = here, error);
    }
    return ok;
}

static struct vector push_of_walls(const struct viewport *viewport, struct vector at)
{
    static const double COSINES[RAYS] = {1,  0.866,  0.5,  0, -0.5, -0.866,
                                         -1, -0.866, -0.5, 0, 0.5,  0.866};
    struct vector push = {0, 0};
    double reach = RAY_SHARE * viewport->corridor;
    int steps = (int)(reach / viewport->scale) + 1;
    for (int ray = 0; ray < RAYS; ray++) {
        struct vector way = {COSINES[ray] * reach / steps,
                             COSINES[(ray + RAYS / 4) % RAYS] * reach / steps};
        int step = 1;
        while (step <= steps &&
               is_floor(viewport, (struct vector){at.x + way.x * step, at.y + way.y * step}))
            step++;
        push.x -= way.x * (steps + 1 - step);
        push.y -= way.y * (steps + 1 - step);
    }
    return push;
}

static void relax_point(const struct viewport *viewport, struct vector *point, bool with_push)
{
    struct vector middle = vector_mix(point[-1], point[1], 0.5),
                  wanted = vector_mix(*point, middle, PULL);
    struct vector along = {point[1].x - point[-1].x, point[1].y - point[-1].y};
    double squared = along.x * along.x + along.y * along.y;
    if (with_push && squared > 0) {
        /* Only sideways: along the line it would bunch the points together. */
        struct vector push = push_of_walls(viewport, wanted);
        double aside = PUSH * (push.y * along.x - push.x * along.y) / squared;
        wanted = (struct vector){wanted.x - along.y * aside, wanted.y + along.x * aside};
    }
    for (int attempt = 0; attempt < 2; attempt++, wanted = vector_mix(*point, wanted, 0.3)) {
        if (is_clear(viewport, *point, wanted) && is_clear(viewport, point[-1], wanted) &&
            is_clear(viewport, wanted, point[1])) {
            *point = wanted;
            return;
        }
    }
}

static void centre(struct polyline *polyline, const struct viewport *viewport)
{
    for (int round = 0; round < ROUNDS + SMOOTHING_ROUNDS; round++)
        for (size_t i = 1; i + 1 < polyline->count; i++)
            relax_point(viewport, polyline->points + i, round < ROUNDS);
}

/* Whether the line has a free strip as wide as itself to each side. */
static bool is_clear_strip(const struct viewport *viewport, struct vector from, struct vector to)
{
    struct vector way = vector_towards(from, to), aside = {-way.y, way.x};
    for (int side = -1; side <= 1; side++) {
        double by = side * 1.5 * viewport->line_width;
        if (!is_clear(viewport, vector_moved(from, aside, by), vector_moved(to, aside, by)))
            return false;
    }
    return true;
}

/* Leaves out each point that a straight line can pass by. */
static void straighten(struct polyline *polyline, const struct viewport *viewport)
{
    size_t kept = 1;
    for (size_t i = 1; i < polyline->count; i++) {
        struct vector last = polyline->points[kept - 1];
        if (i + 1 == polyline->count || vector_distance(last, polyline->points[i + 1]) == 0 ||
            !is_clear_strip(viewport, last, polyline->points[i + 1]))
            polyline->points[kept++] = polyline->points[i];
    }
    polyline->count = kept;
}

/* Puts a parabola in place of each bend. */
static bool round_bends(struct polyline *polyline, double radius, struct error *error)
{
    struct polyline sharp = *polyline;
    *polyline = (struct polyline){0};
    bool ok = polyline_add(polyline, sharp.points[0], error);
    for (const struct vector *bend = sharp.points + 1; ok && bend + 1 < sharp.points + sharp.count;
         bend++) {
        struct vector in = vector_mix(*bend, bend[-1],
                                      radius / fmax(vector_distance(*bend, bend[-1]), 2 * radius));
        struct vector out =
            vector_mix(*bend, bend[1], radius / fmax(vector_distance(*bend, bend[1]), 2 * radius));
        for (int i = 0; ok && i <= BEND_POINTS; i++) {
            double share = (double)i / BEND_POINTS;
            ok = polyline_add(
                polyline,
                vector_mix(vector_mix(in, *bend, share), vector_mix(*bend, out, share), share),
                error);
        }
    }
    ok = ok && polyline_add(polyline, sharp.points[sharp.count - 1], error);
    free(sharp.points);
    return ok;
}

/* On a map there are no passages to follow, so the line is exactly the route that is printed. */
static bool may_curve(const struct viewport *viewport)
{
    const struct scene *scene = viewport->scene;
    bool is_map = scene->picture && scene->source->corridor == 0;
    return viewport->line_width > 0 && !scene->smoothed && !is_map;
}

static bool needs_centring(const struct viewport *viewport)
{
    const struct maze *maze = viewport->scene->maze;
    if (!may_curve(viewport) || viewport->scale < 1 || maze->grid.step == 2)
        return false;
    return viewport->corridor > WIDE_PASSAGE * maze->tile * viewport->scale;
}

struct end_trees {
    struct kd_tree starts, goals; /* Empty unless the grid is coarse. */
};

/* Where the line stops on its way from the node `own` into the jump that leads to node `index`: at
 * the edge of the map, or just short of the bridge. */
static struct vector mouth_of_jump(const struct viewport *viewport, const struct route *route,
                                   size_t index, size_t own)
{
    struct vector at = viewport_node(viewport, route->nodes[own]);
    struct point heading = step_heading(route, index);
    int sign = own < index ? 1 : -1;
    struct vector way = {sign * heading.x, sign * heading.y};
    double reach = viewport->scene->maze->tile * viewport->scale, length = 0;
    if (route_jump(route, index) == JUMP_TUNNEL)
        reach = vector_distance(viewport_node(viewport, route->nodes[index - 1]),
                                viewport_node(viewport, route->nodes[index])) /
                2;
    while (length < reach && is_floor(viewport, (struct vector){at.x + way.x * (length + 1),
                                                                at.y + way.y * (length + 1)}))
        length++;
    if (route_jump(route, index) == JUMP_TUNNEL)
        length = fmax(0, length - viewport->line_width / 2);
    return (struct vector){at.x + way.x * length, at.y + way.y * length};
}

/* The line for the nodes from `first` to `last`, between which there is no jump. */
static bool trace_stretch(struct polyline *polyline, const struct viewport *viewport,
                          struct end_trees *trees, const struct route *route, size_t first,
                          size_t last, struct error *error)
{
    const struct maze *maze = viewport->scene->maze;
    struct route stretch = {
        .from = route->nodes[first], .nodes = route->nodes + first, .count = last - first + 1};
    bool is_centred = needs_centring(viewport), ok = true;
    if (first == 0)
        ok = add_end(polyline, viewport, &maze->starts, &trees->starts, route->from, error);
    else if (!jump_is_leap(route_jump(route, first)))
        ok = polyline_add(polyline, mouth_of_jump(viewport, route, first, first), error);
    ok = ok && (is_centred ? add_samples : add_bends)(polyline, viewport, &stretch, error);
    if (last + 1 == route->count)
        ok = ok && (route->joins ||
                    add_end(polyline, viewport, &maze->goals, &trees->goals, route->to, error));
    else if (!jump_is_leap(route_jump(route, last + 1)))
        ok = ok && polyline_add(polyline, mouth_of_jump(viewport, route, last + 1, last), error);
    if (ok && is_centred)
        centre(polyline, viewport);
    if (ok && viewport->is_plan)
        straighten(polyline, viewport);
    if (!ok || !may_curve(viewport) || viewport->is_plan || polyline->count < 3)
        return ok;
    return round_bends(polyline, viewport->corridor / 2, error);
}

static bool trace_route(struct polyline *polyline, const struct viewport *viewport,
                        struct end_trees *trees, const struct route *route, struct error *error)
{
    bool ok = true;
    for (size_t first = 0, last = 0; ok && first < route->count; first = ++last) {
        while (last + 1 < route->count && route_jump(route, last + 1) == JUMP_NONE)
            last++;
        struct polyline stroke = {0};
        ok =
            trace_stretch(first ? &stroke : polyline, viewport, trees, route, first, last, error) &&
            (first == 0 || polyline_add_gap(polyline, error));
        for (size_t i = 0; ok && i < stroke.count; i++)
            ok = polyline_add(polyline, stroke.points[i], error);
        free(stroke.points);
    }
    return ok;
}

/* Fills a zeroed polyline for each found route of the scene, up to where it joins another. The
 * caller frees the points, also after a failure. */
static bool route_polylines(struct polyline *polylines, const struct viewport *viewport,
                            struct error *error)
{
    const struct scene *scene = viewport->scene;
    const struct maze *maze = scene->maze;
    struct end_trees trees = {0};
    bool ok = true;
    if (maze->tile > 1)
        ok = maze_index_ends(maze, &maze->starts, &trees.starts, error) &&
             maze_index_ends(maze, &maze->goals, &trees.goals, error);
    for (size_t i = 0; ok && i < scene->route_count; i++)
        if (scene->routes[i].found)
            ok = trace_route(&polylines[i], viewport, &trees, &scene->routes[i], error);
    kd_tree_destroy(&trees.starts);
    kd_tree_destroy(&trees.goals);
    return ok;
}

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
