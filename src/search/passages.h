/* The passages of one region, as a graph along their middles. */
#ifndef CLEW_SEARCH_PASSAGES_H
#define CLEW_SEARCH_PASSAGES_H

#include "grid/maze.h"

#define NO_VERTEX UINT32_MAX

struct vertex {
    struct point at;
    uint32_t next[4]; /* By direction; or NO_VERTEX. */
};

/* It has a cycle for each island of wall, or each loop through a tunnel. */
struct passages {
    struct vertex *items; /* Some are not joined to the start. */
    uint32_t count, start, goal;
};

/* For a grid of a picture's pixels, of which specks and shallow bays are left out. Otherwise 0. */
struct passage_width {
    int cells;
    double narrowing; /* By which the grid has each side of a wall too thick. */
};

/* `start` and `goal` are open nodes. The caller frees the items, also after a failure. */
bool passages_find(struct passages *passages, const struct maze *maze, struct point start,
                   struct point goal, struct passage_width width, struct error *error);

static inline int vertex_degree(const struct vertex *vertex)
{
    int degree = 0;
    for (int way = NORTH; way <= EAST; way++)
        degree += vertex->next[way] != NO_VERTEX;
    return degree;
}

/* Whether two places of a picture are too near to be in different rooms. */
bool is_within_a_room(struct point a, struct point b, int width);

#endif
