#include "grid/move_costs.h"

#include <math.h>

/* Forgives the rounding of a decimal range, so that 0.3 takes in three moves at 0.1. */
static const double RANGE_SLACK = 1 + 1e-14;

void move_costs_init(struct move_costs *move_costs, const struct terrain *terrain, int moves)
{
    *move_costs = (struct move_costs){.straight = moves == 8 ? STRAIGHT_MOVE : 1,
                                      .diagonal = moves == 8 ? DIAGONAL_MOVE : 0,
                                      .least = UINT32_MAX,
                                      .weight = {COST_SCALE}};
    if (terrain && terrain->weights) {
        move_costs->one = terrain->one;
        move_costs->least = terrain->least;
        move_costs->most = terrain->most;
        return;
    }
    int kinds = terrain ? terrain->kinds : 1;
    uint32_t divisor = COST_SCALE;
    for (int kind = 1; kind < kinds; kind++) {
        move_costs->weight[kind] = (uint32_t)fmax(1, round(terrain->cost[kind] * COST_SCALE));
        divisor = (uint32_t)common_divisor((int)divisor, (int)move_costs->weight[kind]);
    }
    for (int kind = 0; kind < kinds; kind++) {
        uint32_t weight = move_costs->weight[kind] /= divisor;
        move_costs->least = weight < move_costs->least ? weight : move_costs->least;
        move_costs->most = weight > move_costs->most ? weight : move_costs->most;
    }
    move_costs->one = move_costs->weight[0];
}

/* The fraction's small error can be taken out again. DIAGONAL_MOVE squared is -1 modulo
 * STRAIGHT_MOVE, so the remainder of a distance tells how much of it was diagonal: exactly, up to
 * STRAIGHT_MOVE units of weight, and beyond that no worse than the fraction does. */
static inline double octile_weight(double whole_moves, uint32_t remainder)
{
    uint32_t diagonals = remainder * (2 * STRAIGHT_MOVE - DIAGONAL_MOVE) % STRAIGHT_MOVE;
    uint32_t replaced = diagonals * DIAGONAL_MOVE / STRAIGHT_MOVE;
    return whole_moves - (int32_t)replaced + (int32_t)diagonals * M_SQRT2;
}

double move_costs_to_cost(const struct move_costs *move_costs, uint64_t distance)
{
    if (distance == UNREACHED)
        return INFINITY;
    uint64_t whole_moves = distance / STRAIGHT_MOVE;
    return (move_costs->diagonal
                ? octile_weight((double)whole_moves, (uint32_t)(distance % STRAIGHT_MOVE))
                : (double)distance) /
           move_costs->one;
}

void move_costs_to_row(const struct move_costs *move_costs, const uint32_t *distances, int count,
                       double *costs)
{
    /* A table, because a branch would often be mispredicted. */
    static const double UNLESS_REACHED[] = {INFINITY, 0};
    double one = move_costs->one;
    for (int i = 0; move_costs->diagonal && i < count; i++) {
        int32_t whole_moves = (int32_t)(distances[i] / STRAIGHT_MOVE);
        costs[i] = octile_weight(whole_moves, distances[i] % STRAIGHT_MOVE) / one;
    }
    for (int i = 0; !move_costs->diagonal && i < count; i++)
        costs[i] = (int32_t)distances[i] / one;
    for (int i = 0; i < count; i++)
        costs[i] += UNLESS_REACHED[distances[i] < INT32_MAX];
}

uint64_t move_costs_limit(const struct move_costs *move_costs, double range)
{
    double limit = range * move_costs->one * move_costs->straight * RANGE_SLACK;
    return limit < (double)LONGEST_DISTANCE ? (uint64_t)fmax(0, limit) : UNREACHED;
}

bool move_costs_overflow(struct error *error)
{
    return fail(error, "the costs on this map add up to more than clew can count exactly; "
                       "give them fewer decimals, or make the highest lower");
}
