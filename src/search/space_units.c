/* Units are made finer until a diagonal and an eighth of a turn are whole numbers of them. */
#include "search/space.h"

#include <math.h>

/* The longest edge. With LONGEST_DISTANCE and an estimate, it still fits 64 bits. */
static const double LONGEST_EDGE = 0x1p61;

static uint64_t divisor_with(int small, uint64_t large)
{
    return (uint64_t)common_divisor(small, (int)(large % (uint64_t)small));
}

static uint64_t scaled(double cost)
{
    return (uint64_t)fmax(1, round(cost * COST_SCALE));
}

bool space_init(struct space *space, const struct grid *grid, const struct rules *rules,
                struct error *error)
{
    const struct topology *topology = rules->topology;
    *space = (struct space){.grid = grid,
                            .topology = *topology,
                            .moves = rules->moves,
                            .columns = (uint32_t)grid_columns(grid),
                            .node_count = (uint32_t)grid_node_count(grid)};
    bool has_own_diagonal = rules->moves == 8 && topology->diagonal_cost > 0;
    move_costs_init(&space->weights, grid->terrain, 4);
    move_costs_init(&space->units, grid->terrain, has_own_diagonal ? 4 : rules->moves);
    if (topology->turn_cost > UINT32_MAX / COST_SCALE || topology->diagonal_cost > MAX_COST)
        return move_costs_overflow(error);

    uint64_t straight = space->units.straight, diagonal = space->units.diagonal;
    if (has_own_diagonal) {
        uint64_t divisor = divisor_with(COST_SCALE, scaled(topology->diagonal_cost));
        straight = COST_SCALE / divisor;
        diagonal = scaled(topology->diagonal_cost) / divisor;
    }
    uint64_t turn = topology->turn_cost > 0 ? scaled(topology->turn_cost) * space->weights.one : 0;
    uint64_t divisor = divisor_with(2 * COST_SCALE, turn);
    uint64_t finer = 2 * (uint64_t)COST_SCALE / divisor;
    uint64_t one = space->weights.one * finer * (has_own_diagonal ? straight : 1);
    space->straight = straight * finer;
    space->diagonal = diagonal * finer;
    space->eighth_turn = turn / divisor * straight;
    space->units.one = (uint32_t)one;

    int longest = topology_has(topology, FEATURE_TUNNEL) ? max_int(grid->width, grid->height) : 1;
    double move = fmax((double)space->straight * longest, (double)space->diagonal);
    double half_turn = 4 * (double)turn / (double)divisor * (double)straight;
    if (one > UINT32_MAX || move * space->weights.most + half_turn > LONGEST_EDGE)
        return move_costs_overflow(error);
    return true;
}
