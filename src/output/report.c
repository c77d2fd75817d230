#include "output/report.h"

#include <stdlib.h>

#include "grid/sets/line_walk.h"

/* What the views say about the steps of a route that are jumps. */

const char *const JUMP_NAMES[] = {[JUMP_TELEPORT] = "teleport",
                                  [JUMP_TUNNEL] = "under",
                                  [JUMP_WRAP] = "wrap",
                                  [JUMP_UP] = "up",
                                  [JUMP_DOWN] = "down"};

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

/* Rooms are two cells apart, but none is in row or column 0. */
static bool is_beyond_one_move(int from, int to)
{
    return abs(to - from) > (from == 0 || to == 0 ? 1 : 2);
}

struct point step_heading(const struct route *route, size_t index)
{
    struct point from = route->nodes[index - 1], to = route->nodes[index];
    struct point heading = {sign_of(to.x - from.x), sign_of(to.y - from.y)};
    enum jump jump = route_jump(route, index);
    if (jump_is_leap(jump))
        return (struct point){0, 0};
    if (jump != JUMP_WRAP)
        return heading;
    bool wraps_y = is_beyond_one_move(from.y, to.y) || heading.x == 0;
    bool wraps_x = is_beyond_one_move(from.x, to.x) || !wraps_y;
    return (struct point){wraps_x ? -heading.x : heading.x, wraps_y ? -heading.y : heading.y};
}

const char *const STATUS_NAMES[STATUS_COUNT] = {"solved", "partial", "no-path", "error", "skipped"};

static bool is_floor(const struct scene *scene, struct point at)
{
    return scene->source->x_edges || grid_open(&scene->source->grid, at.x, at.y);
}

/* Under --cover, the middle of an open tile may be a speck of wall. */
static struct point floor_nearest(const struct scene *scene, struct rectangle span,
                                  struct point middle)
{
    struct point nearest = middle;
    int least = span.width + span.height;
    for (struct point at = {.y = span.y}; at.y < span.y + span.height; at.y++) {
        for (at.x = span.x; at.x < span.x + span.width; at.x++) {
            int distance = abs(at.x - middle.x) + abs(at.y - middle.y);
            if (distance < least && is_floor(scene, at)) {
                least = distance;
                nearest = at;
            }
        }
    }
    return nearest;
}

struct point node_position(const struct scene *scene, struct point node)
{
    if (!scene->maze->x_edges)
        return node;
    struct point middle = maze_position(scene->maze, node);
    return is_floor(scene, middle) ? middle
                                   : floor_nearest(scene, maze_span(scene->maze, node), middle);
}

struct point end_position(const struct scene *scene, struct end end, struct point node)
{
    /* A long straight leg is clear of the walls only between the middles of its cells. */
    if (scene->smoothed)
        return node_position(scene, node);
    bool is_in_cell = rectangle_holds(maze_span(scene->maze, node), end.at);
    return is_in_cell && is_floor(scene, end.at) ? end.at : node_position(scene, node);
}

struct point answer_from(const struct scene *scene, const struct answer *answer)
{
    if (!answer->route || answer->start.given)
        return answer->start.at;
    return end_position(scene, answer->start, answer->route->from);
}

struct point answer_to(const struct scene *scene, const struct answer *answer)
{
    if (!answer->route || (answer->goal.given && answer->status == STATUS_SOLVED))
        return answer->goal.at;
    return end_position(scene, answer->goal, answer->route->to);
}

bool path_of(const struct scene *scene, const struct answer *answer, struct path *path,
             struct error *error)
{
    const struct route *route = answer->route;
    struct route whole;
    if (!route_unfold(route, &whole, error))
        return false;
    *path = (struct path){whole.nodes, whole.count};
    free(whole.jumps);
    for (size_t i = 1; i + 1 < path->count; i++)
        path->points[i] = node_position(scene, path->points[i]);
    path->points[path->count - 1] = end_position(scene, answer->goal, route->to);
    path->points[0] = end_position(scene, answer->start, route->from);
    return true;
}

const char *zone_name(const struct layer *layer, uint32_t zone, char colour[ZONE_NAME_SIZE])
{
    snprintf(colour, ZONE_NAME_SIZE, "#%06x", zone);
    return layer->names ? layer->names[zone] : colour;
}

uint32_t zone_at(const struct layer *layer, const struct maze *maze, struct point at)
{
    int64_t x = (2 * (int64_t)at.x + 1) * layer->width / (2 * (int64_t)maze->width);
    int64_t y = (2 * (int64_t)at.y + 1) * layer->height / (2 * (int64_t)maze->height);
    return layer->zones[y * layer->width + x];
}

struct event_stream {
    FILE *out;
    const struct report *report;
    event_writer *writer;
    uint32_t zone; /* The last that was entered. */
};

static void pass_point(struct event_stream *stream, size_t step, struct point at)
{
    const struct layer *layer = stream->report->layer;
    uint32_t zone = zone_at(layer, stream->report->scene.maze, at);
    if (step > 0 && zone == stream->zone)
        return;
    char colour[ZONE_NAME_SIZE];
    stream->writer(stream->out, step, scene_text(&stream->report->scene, at),
                   zone_name(layer, zone, colour));
    stream->zone = zone;
}

static void pass_leg(struct event_stream *stream, size_t leg, struct point from, struct point to)
{
    for (struct line_walk walk = line_walk_begin(from, to); !line_walk_done(&walk);) {
        line_walk_next(&walk);
        pass_point(stream, leg, walk.at);
    }
}

bool events_write(FILE *out, const struct report *report, const struct answer *answer,
                  event_writer *writer, struct error *error)
{
    struct event_stream stream = {.out = out, .report = report, .writer = writer};
    struct path path;
    if (!path_of(&report->scene, answer, &path, error))
        return false;
    for (size_t step = 0; step < path.count; step++) {
        if (step > 0 && report->scene.smoothed)
            pass_leg(&stream, step, path.points[step - 1], path.points[step]);
        else
            pass_point(&stream, step, path.points[step]);
    }
    free(path.points);
    return true;
}
