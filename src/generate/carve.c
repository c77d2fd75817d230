#include "generate/carve.h"

#include <string.h>

#include "base/memory.h"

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
