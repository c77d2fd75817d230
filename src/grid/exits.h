/* All the moves from a node at once, with no branch for each. */
#ifndef CLEW_GRID_EXITS_H
#define CLEW_GRID_EXITS_H

#include "grid/grid.h"

/* Three cells of a row, from the one before `index`, in the low bits. */
static inline unsigned three_cells(const struct grid *grid, size_t index)
{
    const uint64_t *words = grid->bits + (index - 1) / 64;
    unsigned shift = (index - 1) % 64;
    return (unsigned)(words[0] >> shift | words[1] << 1 << (63 - shift)) & 7;
}

/* The eight neighbours of a cell, a bit for each direction. */
static inline unsigned cells_round(const struct grid *grid, struct point cell)
{
    size_t index = grid_index(grid, cell.x, cell.y);
    unsigned above = three_cells(grid, index - grid->pitch), here = three_cells(grid, index);
    unsigned below = three_cells(grid, index + grid->pitch);
    return (above >> 1 & 1) << NORTH | (here & 1) << WEST | (below >> 1 & 1) << SOUTH |
           (here >> 2) << EAST | (above & 1) << NORTH_WEST | (below & 1) << SOUTH_WEST |
           (below >> 2) << SOUTH_EAST | (above >> 2) << NORTH_EAST;
}

/* The directions that grid_can_move() allows from an open node, a bit each. */
static inline unsigned node_exits(const struct grid *grid, struct point node, int moves)
{
    unsigned exits = 0;
    if (grid->step == 2) {
        for (int direction = NORTH; direction <= EAST; direction++) {
            struct point door = point_moved(node, direction, 1),
                         room = point_moved(node, direction, 2);
            /* Both are read, because a branch on the walls of a maze cannot be foreseen. */
            unsigned is_door_open = grid_open(grid, door.x, door.y);
            unsigned is_room_open = grid_open(grid, room.x, room.y);
            exits |= (is_door_open & is_room_open) << direction;
        }
        for (int direction = NORTH_WEST; direction < moves; direction++)
            exits |= (unsigned)grid_can_move(grid, node, direction) << direction;
        return exits;
    }
    unsigned around = cells_round(grid, node);
    exits = around & 15;
    if (moves == 4)
        return exits;
    /* Diagonal 4 + i lies between the straight directions i and i + 1. */
    return exits | (around & (exits & (exits >> 1 | exits << 3)) << NORTH_WEST);
}

#endif
