#include "pictures/carve.h"

#include <string.h>

#include "base/memory.h"

static int count_exits(const struct room_graph *graph, int room)
{
    int exits = 0;
    for (int i = 0; i < graph->rooms[room].side_count; i++)
        exits += room_side(graph, room, i)->is_open;
    return exits;
}

/* Opens a random wall to a room with at most `max_exits`, and returns that room or NO_ROOM. */
static int open_a_wall(struct room_graph *graph, int room, int max_exits, struct random *random)
{
    struct side *choices[MAX_SIDES];
    int count = 0;
    for (int i = 0; i < graph->rooms[room].side_count; i++) {
        struct side *side = room_side(graph, room, i);
        int next = room_beyond(side, room);
        if (!side->is_open && next != NO_ROOM && count_exits(graph, next) <= max_exits)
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
        else
            memmove(active + index, active + index + 1, (size_t)(--count - index) * sizeof *active);
    }
    free(active);
    return true;
}

void carve_loops(struct room_graph *graph, int percent, struct random *random)
{
    for (int room = 0; room < graph->room_count; room++)
        if (count_exits(graph, room) == 1 && random_below(random, 100) < percent)
            open_a_wall(graph, room, MAX_SIDES, random);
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
