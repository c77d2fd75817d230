/* The corners that cheapest routes bend round, and which of them lead straight to which: Uras,
 * Koenig and Hernandez's simple subgoal graph. For a grid at step 1 with no terrain. */
#ifndef CLEW_SEARCH_SUBGOALS_H
#define CLEW_SEARCH_SUBGOALS_H

#include "base/numbers.h"
#include "grid/move_costs.h"

struct link {
    uint32_t to, distance;
};

struct links {
    struct link *items;
    size_t count, capacity;
};

struct subgoals {
    const struct grid *grid;
    uint32_t straight, turn;         /* The distance of a move, and what a move aside adds to it. */
    struct grid corners;             /* Their numbers go in reading order... */
    uint32_t *corners_before;        /* ...so this, by word, gives each from its bit. */
    struct grid plain, turned_plain; /* Floor that is no corner; and that, transposed. */

    struct points points;
    uint32_t *first_link; /* By corner, with one more to close the last. */
    struct links links;
    uint32_t *component; /* By corner: equal for those that are connected. */
};

/* Keeps every link's distance, and the number of links, within 32 bits. */
enum { SUBGOALS_LONGEST_SIDE = 1 << 13 };

/* The caller destroys them, also after a failure. */
bool subgoals_create(struct subgoals *subgoals, const struct grid *grid,
                     const struct move_costs *move_costs, struct error *error);
void subgoals_destroy(struct subgoals *subgoals);

/* Sets `links` to the ways into the graph from an open cell. */
bool subgoals_attach(const struct subgoals *subgoals, struct point cell, struct links *links,
                     struct error *error);

/* Whether going diagonally and then straight is open. If a cheapest route passes no corner, it is.
 */
bool subgoals_is_direct(const struct subgoals *subgoals, struct point from, struct point to);

/* The distance if there were no walls. */
static inline uint32_t subgoals_open_distance(const struct subgoals *subgoals, struct point a,
                                              struct point b)
{
    int dx = a.x > b.x ? a.x - b.x : b.x - a.x, dy = a.y > b.y ? a.y - b.y : b.y - a.y;
    return (uint32_t)max_int(dx, dy) * subgoals->straight +
           (uint32_t)min_int(dx, dy) * subgoals->turn;
}

#endif
