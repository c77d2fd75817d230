#include "generate/carve_weave.h"

#include "base/memory.h"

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
