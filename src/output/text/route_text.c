#include "output/text/route_text.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "base/print.h"
#include "output/text/field_text.h"
#include "output/text/marked_text.h"

static void write_event(FILE *out, size_t step, struct point_text at, const char *zone)
{
    fprintf(out, "  step %zu at %s: ", step, at.text);
    print_plain(out, zone);
    fputc('\n', out);
}

static void write_outcome(FILE *out, const struct scene *scene, const struct answer *answer)
{
    if (answer->status == STATUS_ERROR) {
        fputs("error, ", out);
        print_plain(out, answer->message);
        return;
    }
    if (answer->route) {
        size_t steps = answer->route->steps;
        fprintf(out, "%s, %zu step%s", STATUS_NAMES[answer->status], steps, steps == 1 ? "" : "s");
    } else {
        fputs("no route", out);
    }
    struct point from = answer_from(scene, answer), to = answer_to(scene, answer);
    fprintf(out, " from %s to %s", scene_text(scene, from).text, scene_text(scene, to).text);
}

bool write_summary(FILE *out, const struct report *report, struct error *error)
{
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct answer *answer = &report->answers[i];
        print_maze_name(out, report->name);
        fputs(": ", out);
        write_outcome(out, &report->scene, answer);
        fputc('\n', out);
        if (report->layer && answer->route &&
            !events_write(out, report, answer, write_event, error))
            return false;
    }
    return true;
}

static int share_of(int distance, int part, int parts)
{
    int64_t twice = 2 * (int64_t)abs(distance) * part;
    int share = (int)((twice + parts) / (2 * (int64_t)parts));
    return distance < 0 ? -share : share;
}

/* Marks the open cells on a straight line. Between rooms, that leaves out the posts. */
static void mark_line(struct grid *marked, const struct grid *grid, struct point a, struct point b)
{
    int length = max_int(1, max_int(abs(b.x - a.x), abs(b.y - a.y)));
    for (int i = 0; i <= length; i++) {
        int x = a.x + share_of(b.x - a.x, i, length), y = a.y + share_of(b.y - a.y, i, length);
        if (grid_open(grid, x, y))
            grid_set(marked, x, y, true);
    }
}

/* A node of the maze that was searched, as a cell of the text. */
static struct point written_cell(const struct scene *scene, struct point node)
{
    return maze_node_at(scene->source, node_position(scene, node));
}

static void mark_route(struct grid *marked, const struct scene *scene, const struct route *route)
{
    struct point last = written_cell(scene, route->from);
    for (size_t i = 0; i < route->count; i++) {
        struct point next = written_cell(scene, route->nodes[i]);
        mark_line(marked, &scene->source->grid, route_jump(route, i) ? next : last, next);
        last = next;
    }
}

bool write_route(FILE *out, const struct report *report, struct error *error)
{
    const struct scene *scene = &report->scene;
    if (scene->picture)
        return write_summary(out, report, error);

    struct grid marked;
    if (!grid_create_like(&marked, &scene->source->grid, error))
        return false;
    for (size_t i = 0; i < scene->route_count; i++) {
        if (scene->routes[i].found)
            mark_route(&marked, scene, &scene->routes[i]);
    }
    bool ok =
        scene->source->text
            ? marked_text_write(out, scene->source, &marked, ROUTE_GLYPH, scene->colour, error)
            : write_plain_grid(out, scene->source,
                               scene->maze == scene->source ? scene->topology : NULL, &marked, '*',
                               scene->colour, error);
    grid_destroy(&marked);
    return ok && (!report->layer || write_summary(out, report, error));
}

bool write_marked(FILE *out, const struct report *report, struct error *error)
{
    const struct scene *scene = &report->scene;
    char glyph = scene->view == VIEW_CHOKES ? '!' : '?';
    bool is_ties = scene->view == VIEW_TIES;
    if (scene->source->text && scene->maze->tile == 1)
        return marked_text_write(out, scene->source, scene->marked, is_ties ? ROUTE_GLYPH : glyph,
                                 scene->colour, error);
    return write_plain_grid(out, scene->maze, NULL, scene->marked, is_ties ? '*' : glyph,
                            scene->colour, error);
}

bool write_steps(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    for (size_t i = 0; i < report->answer_count; i++) {
        if (report->answers[i].route)
            fprintf(out, "%zu\n", report->answers[i].route->steps);
        else
            fputs("none\n", out);
    }
    return true;
}

bool write_cost(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    for (size_t i = 0; i < report->answer_count; i++) {
        if (report->answers[i].route)
            print_cost(out, report->answers[i].route->cost);
        else
            fputs("none", out);
        fputc('\n', out);
    }
    return true;
}

bool write_path(FILE *out, const struct report *report, struct error *error)
{
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct answer *answer = &report->answers[i];
        struct path path = {0};
        if (answer->route && !path_of(&report->scene, answer, &path, error))
            return false;
        if (i > 0)
            fputc('\n', out);
        for (size_t step = 0; step < path.count; step++)
            fprintf(out, "%s\n", scene_text(&report->scene, path.points[step]).text);
        free(path.points);
    }
    return true;
}

bool print_directions(FILE *out, const struct route *route, int moves, struct error *error)
{
    static const char *const compass[3][3] = {{"NW", "N", "NE"}, {"W", "", "E"}, {"SW", "S", "SE"}};
    struct route whole;
    if (!route_unfold(route, &whole, error))
        return false;
    for (size_t i = 1; i < whole.count; i++) {
        struct point heading = step_heading(&whole, i);
        if (moves == 8 && i > 1)
            fputc(' ', out);
        fputs(compass[1 + heading.y][1 + heading.x], out);
        enum jump jump = route_jump(&whole, i);
        if (jump == JUMP_UP || jump == JUMP_DOWN)
            fputc(jump == JUMP_UP ? 'U' : 'D', out);
        else if (jump != JUMP_NONE)
            fprintf(out, "(%s)", JUMP_NAMES[jump]);
    }
    route_destroy(&whole);
    return true;
}

bool write_directions(FILE *out, const struct report *report, struct error *error)
{
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct route *route = report->answers[i].route;
        if (!route)
            fputs("none", out);
        else if (!print_directions(out, route, report->moves, error))
            return false;
        fputc('\n', out);
    }
    return true;
}

bool write_stats(FILE *out, const struct report *report, struct error *error)
{
    const struct maze_stats *stats = report->stats;
    (void)error;
    if (!stats) {
        fputs("none\n", out);
        return true;
    }
    fprintf(out, "unique=%s loops=%zu dead_ends=%zu decisions=%zu rooms=%zu\n",
            stats->unique ? "true" : "false", stats->loops, stats->dead_ends, stats->decisions,
            stats->rooms);
    return true;
}

void print_count(FILE *out, struct route_count count)
{
    static const double LARGEST_SHOWN = 9.999995; /* More is rounded to 10. */
    if (count.exponent == 0) {
        fprintf(out, "%" PRIu64, count.mantissa);
        return;
    }
    double logarithm = log10((double)count.mantissa) + (double)count.exponent * log10(2);
    double power = floor(logarithm - log10(LARGEST_SHOWN)) + 1;
    fprintf(out, "%.5fe+%.0f", pow(10, logarithm - power), power);
}

bool write_count(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    for (size_t i = 0; i < report->answer_count; i++) {
        if (report->answers[i].status == STATUS_ERROR)
            fputs("none", out);
        else
            print_count(out, report->answers[i].count);
        fputc('\n', out);
    }
    return true;
}
