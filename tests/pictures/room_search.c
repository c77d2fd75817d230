#include "pictures/room_search.h"

#include "base/memory.h"

static const double ROOM_REACH = 1.9; /* No part of a room is further from its centre. */
static const double ROUNDING = 1e-6;

/* Positive on one side of the line or circle, and negative on the other. */
static double signed_distance(const struct room_graph *graph, const struct side *side,
                              struct vector at)
{
    if (side->radius > 0)
        return vector_distance(vector_of(graph->size.x / 2, graph->size.y / 2), at) - side->radius;
    return vector_dot(vector_across(vector_towards(side->from, side->to)),
                      vector_between(side->from, at));
}

bool room_holds(const struct room_graph *graph, int room, struct vector at, double margin)
{
    struct vector centre = graph->rooms[room].centre;
    if (vector_distance(centre, at) > ROOM_REACH + margin)
        return false;
    for (int i = 0; i < graph->rooms[room].side_count; i++) {
        const struct side *side = room_side(graph, room, i);
        double inwards = copysign(1, signed_distance(graph, side, centre));
        if (!side->is_tunnel && inwards * signed_distance(graph, side, at) < -margin)
            return false;
    }
    return true;
}

int room_at(const struct room_graph *graph, struct vector at)
{
    for (int room = 0; room < graph->room_count; room++)
        if (room_holds(graph, room, at, ROUNDING))
            return room;
    return NO_ROOM;
}

bool room_distances(const struct room_graph *graph, int source, int *distances, struct error *error)
{
    int *queue = allocate((size_t)graph->room_count, sizeof *queue, error), count = 1;
    if (!queue)
        return false;
    for (int room = 0; room < graph->room_count; room++)
        distances[room] = room == source ? 0 : UNREACHED;
    queue[0] = source;
    for (int head = 0; head < count; head++) {
        int room = queue[head];
        for (int i = 0; i < graph->rooms[room].side_count; i++) {
            const struct side *side = room_side(graph, room, i);
            int next = room_beyond(side, room);
            if (!side->is_open || next == NO_ROOM || distances[next] != UNREACHED)
                continue;
            distances[next] = distances[room] + 1;
            queue[count++] = next;
        }
    }
    free(queue);
    return true;
}
