/* Blur and rounding move an edge by a pixel or so. So the check keeps the set of rooms that the
 * route may be in: those that lie near it, and are joined by open sides to the set before. The
 * route has crossed a wall when the set is empty. */
#include "pictures/route_truth.h"

#include "pictures/must.h"

static const double SLACK_PIXELS = 1.5, MAX_SLACK = 0.3, STRIDE = 0.15;
static const double DOORWAY = 0.45; /* The radius round a door, short of its room's middle. */
static const double DOOR_REACH = 7; /* In rooms. An end may be a word beside its door. */
/* The shortest route in pixels need not have the fewest rooms. */
static const double DETOUR_RATIO = 1.5;
enum { MAX_NEAR = 16, DETOUR_ROOMS = 4 };

struct room_set {
    int items[MAX_NEAR], count;
};

static void add_if_near(struct room_set *set, const struct room_graph *graph, int room,
                        struct vector at, double slack)
{
    for (int i = 0; i < set->count; i++)
        if (set->items[i] == room)
            return;
    if (room != NO_ROOM && set->count < MAX_NEAR && room_holds(graph, room, at, slack))
        set->items[set->count++] = room;
}

static void add_neighbours(struct room_set *set, const struct room_graph *graph, int room,
                           struct vector at, double slack)
{
    add_if_near(set, graph, room, at, slack);
    for (int i = 0; i < graph->rooms[room].side_count; i++)
        if (room_side(graph, room, i)->is_open)
            add_if_near(set, graph, room_beyond(room_side(graph, room, i), room), at, slack);
}

static struct room_set advance(const struct room_graph *graph, const struct room_set *before,
                               struct vector at, double slack)
{
    struct room_set now = {0};
    for (int i = 0; i < before->count; i++)
        add_neighbours(&now, graph, before->items[i], at, slack);
    for (int i = 0; i < now.count; i++)
        add_neighbours(&now, graph, now.items[i], at, slack);
    return now;
}

static bool is_tunnel(const struct room_graph *graph, int from, int to)
{
    for (int i = 0; from != NO_ROOM && i < graph->rooms[from].side_count; i++) {
        const struct side *side = room_side(graph, from, i);
        if (side->is_tunnel && side->is_open && room_beyond(side, from) == to)
            return true;
    }
    return false;
}

static enum outcome follow(const struct puzzle *puzzle, const struct vector *points, size_t count,
                           double slack)
{
    const struct room_graph *graph = &puzzle->graph;
    struct room_set near = {{room_at(graph, points[0])}, 1};
    int room = near.items[0], rooms_left = 0;
    for (size_t i = 1; i < count; i++) {
        if (puzzle->has_tunnels && is_tunnel(graph, room, room_at(graph, points[i]))) {
            room = room_at(graph, points[i]);
            near = (struct room_set){{room}, 1};
            rooms_left++;
            continue;
        }
        int strides = 1 + (int)(vector_distance(points[i - 1], points[i]) / STRIDE);
        for (int k = 1; k <= strides; k++) {
            struct vector at = vector_mix(points[i - 1], points[i], (double)k / strides);
            near = advance(graph, &near, at, slack);
            if (near.count == 0)
                return room_at(graph, at) == NO_ROOM ? OUTCOME_OUTSIDE : OUTCOME_CROSSES_WALL;
            rooms_left += near.items[0] != room;
            room = near.items[0];
        }
    }
    bool is_detour = rooms_left > DETOUR_RATIO * puzzle_steps(puzzle) + DETOUR_ROOMS;
    return is_detour ? OUTCOME_DETOUR : OUTCOME_RIGHT;
}

/* `tip` is where the route ends, and `inner` its nearest point that is in a room. */
static bool is_at_end(const struct puzzle *puzzle, int end, struct vector tip, struct vector inner)
{
    int steps = puzzle->ends[end].distances[room_at(&puzzle->graph, inner)];
    return steps != UNREACHED && steps <= 1 &&
           vector_distance(tip, puzzle_end_point(puzzle, end)) <= DOOR_REACH;
}

/* Steps along the axes may go in and out of a slanted door. */
static bool is_past_the_doors(const struct puzzle *puzzle, struct vector at)
{
    for (int end = 0; end < 2; end++)
        if (puzzle->ends[end].door && vector_distance(at, puzzle_end_point(puzzle, end)) < DOORWAY)
            return false;
    return room_at(&puzzle->graph, at) != NO_ROOM;
}

static enum outcome judge_points(const struct sample *sample, const struct puzzle *puzzle,
                                 const struct vector *points, size_t count)
{
    size_t first = 0, last = count - 1;
    while (first < last && !is_past_the_doors(puzzle, points[first]))
        first++;
    while (first < last && !is_past_the_doors(puzzle, points[last]))
        last--;
    if (room_at(&puzzle->graph, points[first]) == NO_ROOM)
        return OUTCOME_OUTSIDE;
    bool joins[2];
    for (int start = 0; start < 2; start++)
        joins[start] = is_at_end(puzzle, start, points[0], points[first]) &&
                       is_at_end(puzzle, !start, points[count - 1], points[last]);
    if (!joins[0] && !joins[1])
        return OUTCOME_WRONG_END;
    double zoom = sample->traits.camera.zoom > 0 ? sample->traits.camera.zoom : 1;
    double slack = fmin(SLACK_PIXELS / (zoom * sample->traits.pitch), MAX_SLACK);
    enum outcome outcome = follow(puzzle, points + first, last - first + 1, slack);
    bool is_swapped = !joins[0] && sample_names_start(sample);
    return outcome == OUTCOME_RIGHT && is_swapped ? OUTCOME_SWAPPED : outcome;
}

enum outcome judge_route(const struct sample *sample, const struct puzzle *puzzle,
                         const struct point *pixels, size_t count)
{
    if (puzzle_steps(puzzle) == UNREACHED)
        return OUTCOME_INVENTED_ROUTE;
    struct vector *points = must_allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = sample_to_maze(sample, puzzle, pixels[i]);
    enum outcome outcome = judge_points(sample, puzzle, points, count);
    free(points);
    return outcome;
}
