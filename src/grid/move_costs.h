/* Costs as integers, so that sums are exact and ties are true ties.
 *
 * Costs are divided by their greatest common divisor to give weights. With 4 moves a move's
 * distance is the weight of the node that it enters. With 8 it is that weight times STRAIGHT_MOVE
 * or DIAGONAL_MOVE. Every search adds up these same integers, and so all agree to the last bit. */
#ifndef CLEW_GRID_MOVE_COSTS_H
#define CLEW_GRID_MOVE_COSTS_H

#include "grid/grid.h"

/* 8119 / 5741 is the square root of 2 to within 8 parts in 10^9. It is the closest fraction that
 * lets a million moves at the highest weight stay below LONGEST_DISTANCE. */
enum { STRAIGHT_MOVE = 5741, DIAGONAL_MOVE = 8119 };

#define UNREACHED UINT64_MAX

/* Leaves room to add a move and an estimate. A search that would pass it refuses to go on. */
#define LONGEST_DISTANCE ((uint64_t)INT64_MAX)

struct move_costs {
    uint32_t straight, diagonal;    /* Per unit of weight; 1 and 0 with 4 moves. */
    uint32_t one;                   /* The weight of a cost of 1. */
    uint32_t least, most;           /* Among the weights. Both are 1 when all costs are 1. */
    uint32_t weight[TERRAIN_KINDS]; /* By kind, unless the terrain has its own weights. */
};

/* `terrain` may be NULL. */
void move_costs_init(struct move_costs *move_costs, const struct terrain *terrain, int moves);

/* The distance of a move in `direction` that enters `node`. */
static inline uint64_t move_distance(const struct move_costs *move_costs, const struct grid *grid,
                                     struct point node, int direction)
{
    uint64_t length = direction < NORTH_WEST ? move_costs->straight : move_costs->diagonal;
    uint32_t kind = grid_kind(grid, node);
    bool is_weight = grid->terrain && grid->terrain->weights;
    return length * (is_weight ? kind : move_costs->weight[kind]);
}

static inline uint64_t costliest_move(const struct move_costs *move_costs)
{
    return (uint64_t)move_costs->most *
           (move_costs->diagonal ? move_costs->diagonal : move_costs->straight);
}

/* Whether distances simply count moves. */
static inline bool move_costs_counts_moves(const struct move_costs *move_costs)
{
    return move_costs->most == 1 && move_costs->diagonal == 0;
}

/* A distance as the user's cost; INFINITY for UNREACHED. */
double move_costs_to_cost(const struct move_costs *move_costs, uint64_t distance);

/* The same for a row of distances, where INT32_MAX stands for UNREACHED. */
void move_costs_to_row(const struct move_costs *move_costs, const uint32_t *distances, int count,
                       double *costs);

/* The greatest distance that costs no more than `range`; UNREACHED if there is no such bound. */
uint64_t move_costs_limit(const struct move_costs *move_costs, double range);

/* Says that a distance has passed LONGEST_DISTANCE, and returns false. */
bool move_costs_overflow(struct error *error);

#endif
