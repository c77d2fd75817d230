#include "output/drawing/viewport.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"

enum {
    SMALLEST_PICTURE = 200, /* Below this it is enlarged... */
    COMFORTABLE_SIDE = 800, /* ...towards this. */
    LARGEST_CELL = 32,
    SMALLEST_ROOM = 4,
    ROOM_PER_WALL = 8,
    SIDE_PER_PASSAGE = 60, /* On an open map, a route is drawn as if for passages of this share. */
    SIDE_PER_LINE = 40,    /* And however wide they are, no line is thicker than this share. */
    SIDE_PER_ROOM = 30,    /* A picture with more passages across is no floor plan. */
    SIDE_PER_PLAN_LINE = 200,
    MAX_ASPECT = 40, /* A longer strip gets the line of one this long, which still fits in it. */
};
static const double LINE_SHARE = 0.42; /* Of a passage: bold, with floor to be seen on each side. */
static const double BOLD_ENOUGH = 2.5; /* Pixels. Any thinner, a smooth line looks faint... */
static const double NARROWEST_SMOOTHED = 3; /* ...so here it is whole pixels. */

/* A line of this share of the picture's side is three pixels wide when the picture fills a screen.
 */
static const double SIDE_PER_LEAST_LINE = 320;
static const double WIDEST_LINE_SHARE = 0.7; /* Of a passage. */
static const double ROOM_PER_DOOR = 1.6;     /* The passages of a sketched maze vary by less. */
static const double HALO_PER_LINE = 2.4;
/* Of the picture. Routes that would cover more are dense enough to be seen as they are. */
static const double MOST_COVERED = 0.05;

static double natural_scale(const struct scene *scene)
{
    const struct maze *source = scene->source;
    int side = max_int(source->width, source->height);
    if (scene->scale > 0)
        return scene->scale;
    if (scene->picture)
        return side < SMALLEST_PICTURE ? min_int(COMFORTABLE_SIDE / side, LARGEST_CELL) : 1;
    return clamp_int(COMFORTABLE_SIDE / side, source->grid.step == 2 ? SMALLEST_ROOM : 1,
                     LARGEST_CELL);
}

static double fitted_scale(const struct scene *scene, struct point room)
{
    const struct maze *source = scene->source;
    double scale = natural_scale(scene);
    if (room.x == 0)
        return scale;
    scale = fmin(scale, fmin((double)room.x / source->width, (double)room.y / source->height));
    return scale > 1 ? floor(scale) : scale;
}

static int coordinate(struct point point, bool across)
{
    return across ? point.x : point.y;
}

static bool fill_axis(struct viewport *viewport, bool across, struct error *error)
{
    const struct maze *maze = viewport->scene->maze;
    struct axis *axis = across ? &viewport->x : &viewport->y;
    int pixels = across ? viewport->width : viewport->height,
        units = across ? maze->width : maze->height;
    const int *edges = across ? maze->x_edges : maze->y_edges;
    int cells = across ? maze->grid.width : maze->grid.height;
    if (!(axis->source = allocate(3 * (size_t)pixels, sizeof(int), error)))
        return false;
    axis->cell = axis->source + pixels;
    axis->node = axis->cell + pixels;
    for (int pixel = 0, cell = -1; pixel < pixels; pixel++) {
        int unit = (int)((pixel + 0.5) / viewport->scale);
        if (viewport->wall > 0) {
            bool in_room = unit < units && pixel - unit * viewport->scale >= viewport->wall;
            axis->source[pixel] = axis->cell[pixel] = 2 * min_int(unit, units) + in_room;
            axis->node[pixel] = 2 * min_int(unit, units - 1) + 1;
            continue;
        }
        axis->source[pixel] = unit = min_int(unit, units - 1);
        if (!edges) {
            axis->cell[pixel] = axis->node[pixel] = unit;
            continue;
        }
        while (cell < cells && edges[cell + 1] <= unit)
            cell++;
        axis->cell[pixel] = cell < cells ? cell : -1;
        axis->node[pixel] = coordinate(maze_node_at(maze, (struct point){unit, unit}), across);
    }
    return true;
}

/* In pixels of the picture, or a little less. */
static double length_of_routes(const struct viewport *viewport)
{
    const struct scene *scene = viewport->scene;
    double steps = 0;
    for (size_t i = 0; i < scene->route_count; i++)
        steps += scene->routes[i].found ? (double)scene->routes[i].steps : 0;
    return steps * scene->maze->tile * viewport->scale;
}

static void make_line_visible(struct viewport *viewport, double side)
{
    double area = (double)viewport->width * viewport->height;
    double least = side / SIDE_PER_LEAST_LINE;
    bool is_dense = least * length_of_routes(viewport) > MOST_COVERED * area;
    if (viewport->scene->view == VIEW_GRID || is_dense || least <= fmax(viewport->line_width, 1.5))
        return;
    double widest = WIDEST_LINE_SHARE * viewport->corridor;
    if (viewport->line_width > 0)
        viewport->line_width = fmax(viewport->line_width, fmin(least, widest));
    if (viewport->line_width < least)
        viewport->halo_width = HALO_PER_LINE * least;
}

/* The least width of floor that the first route passes, across or down. */
static int narrowest_passage(const struct scene *scene)
{
    const struct grid *floor = &scene->source->grid;
    int least = scene->source->corridor;
    for (size_t i = 0; i < scene->routes->count; i++) {
        struct point at = scene->routes->nodes[i];
        int top = at.y, bottom = at.y;
        while (bottom - top < least && grid_open(floor, at.x, top - 1))
            top--;
        while (bottom - top < least && grid_open(floor, at.x, bottom + 1))
            bottom++;
        int across = grid_scan(floor, at.x, at.y, false) - grid_scan_back(floor, at.x, at.y, true);
        least = min_int(least, min_int(across, bottom - top + 1));
    }
    return least;
}

/* A floor plan has a few large rooms, with doors that are much narrower, and no ends of its own. */
static void fit_to_plan(struct viewport *viewport, double side)
{
    const struct scene *scene = viewport->scene;
    if (!scene->picture || scene->route_count == 0 || scene->maze->tile > 1 ||
        scene->source->starts.count == 0)
        return;
    if (!scene->source->starts.items->given || viewport->corridor * SIDE_PER_ROOM < side)
        return;
    int door = narrowest_passage(scene);
    if (!(viewport->is_plan = ROOM_PER_DOOR * door < scene->source->corridor))
        return;
    viewport->line_width = fmax(side / SIDE_PER_PLAN_LINE, BOLD_ENOUGH);
    viewport->corridor = fmax(door * viewport->scale, side / SIDE_PER_PASSAGE);
}

static void choose_line(struct viewport *viewport)
{
    const struct scene *scene = viewport->scene;
    double side = fmin(max_int(viewport->width, viewport->height),
                       (double)MAX_ASPECT * min_int(viewport->width, viewport->height));
    if (!scene->picture)
        viewport->corridor = viewport->scale - viewport->wall;
    else if (scene->source->corridor > 0)
        viewport->corridor = scene->source->corridor * viewport->scale;
    else
        viewport->corridor = fmax(viewport->scale, side / SIDE_PER_PASSAGE);
    viewport->line_width =
        fmin(fmax(LINE_SHARE * viewport->corridor, fmin(viewport->corridor, BOLD_ENOUGH)),
             fmax(side / SIDE_PER_LINE, 4));
    if (viewport->corridor < NARROWEST_SMOOTHED)
        viewport->line_width = 0;
    fit_to_plan(viewport, side);
    if (scene->pen.width > 0)
        viewport->line_width = scene->pen.width;
    else
        make_line_visible(viewport, side);
}

bool viewport_create(struct viewport *viewport, const struct scene *scene, struct point room,
                     struct error *error)
{
    const struct maze *source = scene->source;
    *viewport = (struct viewport){.scene = scene, .scale = fitted_scale(scene, room)};
    if (source->grid.step == 2) {
        viewport->scale = fmax(viewport->scale, 2);
        viewport->wall = max_int(1, (int)viewport->scale / ROOM_PER_WALL);
    }
    uint64_t width = (uint64_t)fmax(1, source->width * viewport->scale) + (uint64_t)viewport->wall;
    uint64_t height =
        (uint64_t)fmax(1, source->height * viewport->scale) + (uint64_t)viewport->wall;
    if (!check_map_size(width, height, scene->max_cells, error))
        return fail(error,
                    "the picture would be %.0fx%.0f, which is over the limit; lower --scale, or "
                    "raise --max-cells",
                    (double)width, (double)height);
    viewport->width = (int)width;
    viewport->height = (int)height;
    choose_line(viewport);
    return fill_axis(viewport, true, error) && fill_axis(viewport, false, error);
}

void viewport_destroy(struct viewport *viewport)
{
    free(viewport->x.source);
    free(viewport->y.source);
    *viewport = (struct viewport){0};
}

static struct vector middle_of(const struct viewport *viewport, struct rectangle span)
{
    return (struct vector){(span.x + span.width / 2.0) * viewport->scale + viewport->wall / 2.0,
                           (span.y + span.height / 2.0) * viewport->scale + viewport->wall / 2.0};
}

struct vector viewport_position(const struct viewport *viewport, struct point at)
{
    return middle_of(viewport, (struct rectangle){at.x, at.y, 1, 1});
}

struct vector viewport_node(const struct viewport *viewport, struct point node)
{
    const struct maze *maze = viewport->scene->maze;
    return maze->x_edges ? middle_of(viewport, maze_span(maze, node))
                         : viewport_position(viewport, node);
}
