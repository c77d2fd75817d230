#include "generate/carve.h"

#include <string.h>

#include "base/memory.h"

/* Weave mazes on a graph of square rooms: a passage may go under another that runs straight across
 * it. A way is the index of one of a room's four sides. */

static int neighbour(const struct room_graph *graph, int room, int way)
{
    return room_beyond(room_side(graph, room, way), room);
}

enum weave_exit weave_exit(const struct room_graph *graph, int room, int way)
{
    int next = neighbour(graph, room, way);
    if (room_side(graph, room, way)->is_open)
        return WEAVE_OPEN;
    for (int i = WEAVE_WAYS; next != NO_ROOM && i < graph->rooms[room].side_count; i++)
        if (room_side(graph, room, i)->is_open &&
            neighbour(graph, room, i) == neighbour(graph, next, way))
            return WEAVE_UNDER;
    return WEAVE_CLOSED;
}

static bool runs_straight_across(const struct room_graph *graph, int room, int way)
{
    for (int turn = 0; turn < WEAVE_WAYS; turn++)
        if (weave_exit(graph, room, (way + turn) % WEAVE_WAYS) !=
            (turn % 2 ? WEAVE_OPEN : WEAVE_CLOSED))
            return false;
    return true;
}

/* The new room that a passage can go on to, or NO_ROOM. */
static int new_room(const struct room_graph *graph, int room, int way)
{
    int next = neighbour(graph, room, way);
    if (next != NO_ROOM && runs_straight_across(graph, next, way))
        next = neighbour(graph, next, way);
    return next == NO_ROOM || room_count_exits(graph, next) > 0 ? NO_ROOM : next;
}

static int extend(struct room_graph *graph, int room, struct random *random)
{
    int ways[WEAVE_WAYS], count = 0;
    for (int way = 0; way < WEAVE_WAYS; way++)
        if (new_room(graph, room, way) != NO_ROOM)
            ways[count++] = way;
    if (count == 0)
        return NO_ROOM;
    int way = ways[random_below(random, count)], next = new_room(graph, room, way);
    if (next == neighbour(graph, room, way))
        room_side(graph, room, way)->is_open = true;
    else
        room_graph_add_tunnel(graph, room, next);
    return next;
}

/* A bridge stays straight, because the rooms beside it have been visited. */
bool weave_carve(struct room_graph *graph, struct random *random, struct error *error)
{
    int *stack = allocate((size_t)graph->room_count, sizeof *stack, error), count = 1;
    if (!stack)
        return false;
    stack[0] = random_below(random, graph->room_count);
    while (count > 0) {
        int next = extend(graph, stack[count - 1], random);
        if (next == NO_ROOM)
            count--;
        else
            stack[count++] = next;
    }
    free(stack);
    return true;
}

struct vector weave_heading(const struct room_graph *graph, int room, int way)
{
    struct vector along = vector_towards(graph->rooms[room].centre,
                                         side_point(graph, room_side(graph, room, way), 0.5));
    return vector_of(round(along.x), round(along.y));
}

int weave_outline(const struct room_graph *graph, int room, double inset,
                  struct segment lines[WEAVE_MAX_LINES])
{
    int count = 0;
    for (int way = 0; way < WEAVE_WAYS; way++) {
        struct vector along = weave_heading(graph, room, way), across = vector_across(along);
        struct vector mouth = vector_moved(graph->rooms[room].centre, along, 0.5 - inset);
        struct vector left = vector_moved(mouth, across, inset - 0.5),
                      right = vector_moved(mouth, across, 0.5 - inset);
        enum weave_exit exit = weave_exit(graph, room, way);
        if (exit == WEAVE_CLOSED) {
            lines[count++] = (struct segment){left, right};
            continue;
        }
        double length = exit == WEAVE_UNDER ? 2 * inset : inset;
        lines[count++] = (struct segment){left, vector_moved(left, along, length)};
        lines[count++] = (struct segment){right, vector_moved(right, along, length)};
    }
    return count;
}

/* Opens a random wall to a room with at most `max_exits`, and returns that room or NO_ROOM. */
static int open_a_wall(struct room_graph *graph, int room, int max_exits, struct random *random)
{
    struct side *choices[MAX_SIDES];
    int count = 0;
    for (int i = 0; i < graph->rooms[room].side_count; i++) {
        struct side *side = room_side(graph, room, i);
        int next = room_beyond(side, room);
        if (!side->is_open && next != NO_ROOM && room_count_exits(graph, next) <= max_exits)
            choices[count++] = side;
    }
    if (count == 0)
        return NO_ROOM;
    struct side *chosen = choices[random_below(random, count)];
    chosen->is_open = true;
    return room_beyond(chosen, room);
}

bool carve_passages(struct room_graph *graph, int branching, struct random *random,
                    struct error *error)
{
    int *active = allocate((size_t)graph->room_count, sizeof *active, error), count = 1;
    if (!active)
        return false;
    active[0] = random_below(random, graph->room_count);
    while (count > 0) {
        int index = random_below(random, 100) < branching ? random_below(random, count) : count - 1;
        int next = open_a_wall(graph, active[index], 0, random);
        if (next != NO_ROOM)
            active[count++] = next;
        else if (branching == ALWAYS_BRANCH) /* The order does not matter. */
            active[index] = active[--count];
        else
            memmove(active + index, active + index + 1, (size_t)(--count - index) * sizeof *active);
    }
    free(active);
    return true;
}

static int random_inner_side(const struct room_graph *graph, int room, struct random *random)
{
    for (;;) {
        int index = random_below(random, graph->rooms[room].side_count);
        if (room_side(graph, room, index)->rooms[1] != NO_ROOM)
            return index;
    }
}

/* From each room in turn it walks at random until it meets the maze, which begins as room 0.
 * Keeping only the last way out of each room erases the loops. */
bool carve_by_wilson(struct room_graph *graph, struct random *random, struct error *error)
{
    enum { JOINED = MAX_SIDES };
    uint8_t *ways = allocate((size_t)graph->room_count, sizeof *ways, error);
    if (!ways)
        return false;
    ways[0] = JOINED;
    for (int first = 1; first < graph->room_count; first++) {
        for (int room = first; ways[room] != JOINED;) {
            ways[room] = (uint8_t)random_inner_side(graph, room, random);
            room = room_beyond(room_side(graph, room, ways[room]), room);
        }
        for (int room = first; ways[room] != JOINED;) {
            struct side *side = room_side(graph, room, ways[room]);
            side->is_open = true;
            ways[room] = JOINED;
            room = room_beyond(side, room);
        }
    }
    free(ways);
    return true;
}

void carve_loops(struct room_graph *graph, int percent, struct random *random)
{
    for (int room = 0; room < graph->room_count; room++)
        if (room_count_exits(graph, room) == 1 && random_below(random, 100) < percent)
            open_a_wall(graph, room, MAX_SIDES, random);
}
