#include "output/text/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/print.h"
#include "grid/sets/boxes.h"
#include "output/text/route_text.h"
#include "output/views.h"

/* The lengths of routes in the input's units. A tail that several share is measured once. */

struct route_length {
    double *remaining;        /* By node: the length from there on, between the nodes' positions. */
    struct point before_last; /* The last node but one, if the route has a step. */
};

struct path_lengths {
    const struct scene *scene;
    struct route_length *routes; /* One for each of the scene's. */
};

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

/* The routes must have their nodes. The caller destroys the lengths, also after a failure. */
static bool path_lengths_create(struct path_lengths *lengths, const struct scene *scene,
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

static void path_lengths_destroy(struct path_lengths *lengths)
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

/* The length of what path_of() gives for the answer. */
static double path_length(const struct path_lengths *lengths, const struct answer *answer)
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

void json_add_string(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    print_json(out, text, strlen(text));
}

void json_add_number(FILE *out, const char *key, double number)
{
    fprintf(out, ",\"%s\":", key);
    print_cost(out, number);
}

static void add_point(FILE *out, const char *key, struct point_text point)
{
    fprintf(out, ",\"%s\":[%s]", key, point.text);
}

static void add_points(FILE *out, const char *key, const struct scene *scene,
                       const struct path *path)
{
    fprintf(out, ",\"%s\":[", key);
    for (size_t i = 0; i < path->count; i++) {
        fputs(i ? ",[" : "[", out);
        fputs(scene_text(scene, path->points[i]).text, out);
        fputc(']', out);
    }
    fputc(']', out);
}

bool json_add_rows(FILE *out, const struct report *report, struct error *error)
{
    struct report plain = *report;
    plain.scene.colour = false;
    struct capture view;
    bool ok = capture_open(&view, error) && view_write(view.stream, &plain, FORMAT_TEXT, error) &&
              capture_close(&view, error);
    if (ok) {
        fputs(",\"rows\":[", out);
        for (size_t at = 0, length; at < view.size; at += length + 1) {
            length = strcspn(view.text + at, "\n");
            fputs(at ? "," : "", out);
            print_json(out, view.text + at, length);
        }
        fputc(']', out);
    }
    capture_destroy(&view);
    return ok;
}

static void open_record(FILE *out, struct maze_name name, enum status status, const char *message)
{
    fputs("{\"file\":", out);
    print_json(out, name.file, strlen(name.file));
    if (name.page > 0)
        json_add_number(out, "page", name.page);
    if (*name.level)
        json_add_string(out, "level", name.level);
    if (name.maze > 0)
        json_add_number(out, "maze", name.maze);
    json_add_string(out, "status", STATUS_NAMES[status]);
    if (message)
        json_add_string(out, "message", message);
}

static void add_warnings(FILE *out, const struct notes *notes)
{
    int written = 0;
    for (struct note note = {0}; notes && notes_next(notes, &note);) {
        if (!note_is_warning(note))
            continue;
        fputs(written++ ? "," : ",\"warnings\":[", out);
        print_json(out, note.text, strlen(note.text));
    }
    if (written > 0)
        fputc(']', out);
}

void json_write_failure(FILE *out, struct maze_name name, const char *message,
                        const struct notes *notes, char *const *commands, size_t command_count)
{
    open_record(out, name, STATUS_ERROR, message);
    add_warnings(out, notes);
    for (size_t i = 0; i < command_count; i++) {
        fputs(i ? "," : ",\"try\":[", out);
        print_json(out, commands[i], strlen(commands[i]));
    }
    fputs(command_count > 0 ? "]}\n" : "}\n", out);
}

void json_write_skipped(FILE *out, struct maze_name name, const char *message)
{
    open_record(out, name, STATUS_SKIPPED, message);
    fputs("}\n", out);
}

static void add_map(FILE *out, const struct report *report)
{
    const struct maze *maze = report->scene.maze;
    struct floors floors = report->scene.source->units.floors;
    json_add_number(out, "width", floors.count > 0 ? floors.width : maze->width);
    json_add_number(out, "height", maze->height);
    if (floors.count > 0)
        json_add_number(out, "floors", floors.count);
    fprintf(out, ",\"tile\":%d,\"assumed\":[", maze->tile);
    int written = 0;
    for (struct note note = {0}; notes_next(report->notes, &note);) {
        if (*note.option) {
            fputs(written++ ? "," : "", out);
            print_json(out, note.option, strlen(note.option));
        }
    }
    fputc(']', out);
    add_warnings(out, report->notes);
    if (report->output)
        json_add_string(out, "output", report->output);
}

static void write_event(FILE *out, size_t step, struct point_text at, const char *zone)
{
    fprintf(out, "%s{\"step\":%zu", step ? "," : "", step);
    add_point(out, "at", at);
    json_add_string(out, "value", zone);
    fputc('}', out);
}

bool json_add_events(FILE *out, const struct report *report, const struct answer *answer,
                     struct error *error)
{
    fputs(",\"events\":[", out);
    bool ok = events_write(out, report, answer, write_event, error);
    fputc(']', out);
    return ok;
}

static bool add_directions(FILE *out, const struct report *report, const struct route *route,
                           struct error *error)
{
    fputs(",\"directions\":\"", out);
    bool ok = print_directions(out, route, report->moves, error);
    fputc('"', out);
    return ok;
}

static void add_jumps(FILE *out, const struct route *route)
{
    size_t count = 0;
    for (size_t step = 1; route->jumps && step < route->count; step++) {
        if (route_jump(route, step) == JUMP_NONE)
            continue;
        fprintf(out, "%s{\"step\":%zu", count++ ? "," : ",\"jumps\":[", step);
        json_add_string(out, "kind", JUMP_NAMES[route_jump(route, step)]);
        fputc('}', out);
    }
    if (count > 0)
        fputc(']', out);
}

static bool add_path(FILE *out, const struct scene *scene, const struct answer *answer,
                     struct error *error)
{
    struct path path;
    if (!path_of(scene, answer, &path, error))
        return false;
    add_points(out, "path", scene, &path);
    add_jumps(out, answer->route);
    free(path.points);
    return true;
}

static void add_stats(FILE *out, const struct maze_stats *stats)
{
    fprintf(out,
            ",\"stats\":{\"unique\":%s,\"loops\":%zu,\"dead_ends\":%zu,\"decisions\":%zu,\"rooms\":"
            "%zu}",
            stats->unique ? "true" : "false", stats->loops, stats->dead_ends, stats->decisions,
            stats->rooms);
}

/* `lengths` is empty where a route's cost is its length. */
static bool add_route(FILE *out, const struct report *report, const struct path_lengths *lengths,
                      const struct answer *answer, struct error *error)
{
    enum view view = report->scene.view;
    const struct route *route = answer->route;
    json_add_number(out, "steps", (double)route->steps);
    json_add_number(out, "cost", route->cost);
    double length = lengths->routes ? path_length(lengths, answer) : route->cost;
    json_add_number(out, "length", units_from_input(&report->scene.source->units, length));
    if (report->scene.topology && report->scene.topology->targets.count > 0)
        fprintf(out, ",\"optimal\":%s", route->is_unproven ? "false" : "true");
    add_map(out, report);
    if (view == VIEW_STATS && report->stats)
        add_stats(out, report->stats);
    bool measures_only = view_is_line(view) && view != VIEW_DIRECTIONS;
    if (!measures_only && !add_path(out, &report->scene, answer, error))
        return false;
    if (view == VIEW_DIRECTIONS && !add_directions(out, report, route, error))
        return false;
    return !report->layer || json_add_events(out, report, answer, error);
}

static bool write_answer(FILE *out, const struct report *report, const struct path_lengths *lengths,
                         const struct answer *answer, struct error *error)
{
    open_record(out, report->name, answer->status, answer->message);
    add_point(out, "from", scene_text(&report->scene, answer_from(&report->scene, answer)));
    add_point(out, "to", scene_text(&report->scene, answer_to(&report->scene, answer)));
    if (report->scene.view == VIEW_COUNT && answer->status != STATUS_ERROR) {
        fputs(",\"count\":", out);
        print_count(out, answer->count);
    }
    bool ok = true;
    if (answer->route)
        ok = add_route(out, report, lengths, answer, error);
    else
        add_map(out, report);
    bool needs_rows = report->scene.marked && !report->output && answer == report->answers;
    if (ok && needs_rows)
        ok = json_add_rows(out, report, error);
    fputs("}\n", out);
    return ok;
}

static bool write_routeless(FILE *out, const struct report *report, struct error *error)
{
    open_record(out, report->name, STATUS_SOLVED, NULL);
    json_add_string(out, "view", VIEW_NAMES[report->scene.view]);
    add_map(out, report);
    bool ok = report->output || json_add_rows(out, report, error);
    fputs("}\n", out);
    return ok;
}

bool json_write_report(FILE *out, const struct report *report, struct error *error)
{
    if (!view_needs_route(report->scene.view))
        return write_routeless(out, report, error);
    struct path_lengths lengths = {0};
    bool ok = scene_cost_is_length(&report->scene) ||
              path_lengths_create(&lengths, &report->scene, error);
    for (size_t i = 0; ok && i < report->answer_count; i++)
        ok = write_answer(out, report, &lengths, &report->answers[i], error);
    path_lengths_destroy(&lengths);
    return ok;
}
