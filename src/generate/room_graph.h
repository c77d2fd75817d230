/* A maze of any tiling, as rooms and the sides between them. A passage is about 1 wide. */
#ifndef CLEW_GENERATE_ROOM_GRAPH_H
#define CLEW_GENERATE_ROOM_GRAPH_H

#include "base/error.h"
#include "grid/sets/vector.h"

enum tiling { TILING_SQUARE, TILING_ROUND, TILING_HEXAGONAL, TILING_TRIANGULAR };

static const double SAME_POINT = 1e-6; /* Points that are nearer differ only by rounding. */

enum { NO_ROOM = -1, MAX_SIDES = 8 }; /* A room of a weave has four, and up to four tunnels. */

struct side {
    struct vector from, to;
    double radius; /* Of a clockwise arc round the graph's centre; 0 for a straight line. */
    int rooms[2];  /* The second is NO_ROOM on the outer wall. */
    bool is_open;
    bool is_tunnel; /* No side, but a way from one room's centre to the other's, under a third. */
};

struct room {
    struct vector centre;
    int sides[MAX_SIDES], side_count;
};

struct room_graph {
    struct room *rooms; /* In reading order, or ring by ring from the centre. */
    struct side *sides;
    int room_count, side_count;
    struct vector size; /* Of the bounding box, which begins at 0,0. */
};

/* Every side starts closed. A round maze has `rows` rings round its central room. The caller
 * destroys the graph, also after a failure. */
bool room_graph_create(struct room_graph *graph, enum tiling tiling, int columns, int rows,
                       struct error *error);
void room_graph_destroy(struct room_graph *graph);

void room_graph_add_tunnel(struct room_graph *graph, int from, int to);

static inline struct side *room_side(const struct room_graph *graph, int room, int index)
{
    return &graph->sides[graph->rooms[room].sides[index]];
}

static inline int room_count_exits(const struct room_graph *graph, int room)
{
    int exits = 0;
    for (int i = 0; i < graph->rooms[room].side_count; i++)
        exits += room_side(graph, room, i)->is_open;
    return exits;
}

static inline int room_beyond(const struct side *side, int room)
{
    return side->rooms[side->rooms[0] == room];
}

/* The point at a share of the way along a side. */
struct vector side_point(const struct room_graph *graph, const struct side *side, double share);

#endif
