/* What the engines share. */
#ifndef CLEW_SEARCH_ENGINE_H
#define CLEW_SEARCH_ENGINE_H

#include "search/rules.h"

/* The cells with even x in a word of the grid. */
#define EVEN_CELLS UINT64_C(0x5555555555555555)

/* The job of filling in a field in which nothing is reached yet. */
struct flood {
    struct field *field;
    struct nodes sources;
    uint64_t limit; /* No greater distance is wanted; UNREACHED for no limit. */

    /* If not NULL, the engine may leave out or overstate what is further than this node. */
    const struct point *until;

    struct bucket_ring *ring; /* For dijkstra.c: where far entries of its heap wait; or NULL. */

    int threads;
    bool overflowed; /* Set if some distance was left out because the field is too narrow. */
};

/* Whether all that is `distance` away or further can be left. */
static inline bool flood_is_past(const struct flood *flood, uint64_t distance)
{
    return flood->until && distance > field_get(flood->field, *flood->until);
}

/* A node as the item of a heap, and back. */
static inline uint64_t point_pack(struct point node)
{
    return (uint64_t)node.y << 32 | (uint32_t)node.x;
}

static inline struct point point_unpack(uint64_t item)
{
    return (struct point){(int)(uint32_t)item, (int)(item >> 32)};
}

/* Three cells of a row, from the one before `index`, in the low bits. */
static inline unsigned cells_around(const struct grid *grid, size_t index)
{
    const uint64_t *words = grid->bits + (index - 1) / 64;
    unsigned shift = (index - 1) % 64;
    return (unsigned)(words[0] >> shift | words[1] << 1 << (63 - shift)) & 7;
}

/* The directions that grid_can_move() allows from an open node, a bit each. */
static inline unsigned node_exits(const struct grid *grid, struct point node, int moves)
{
    unsigned exits = 0;
    if (grid->step == 2) {
        for (int direction = NORTH; direction <= EAST; direction++) {
            struct point door = point_moved(node, direction, 1),
                         room = point_moved(node, direction, 2);
            exits |= (unsigned)(grid_open(grid, door.x, door.y) & grid_open(grid, room.x, room.y))
                     << direction;
        }
        for (int direction = NORTH_WEST; direction < moves; direction++)
            exits |= (unsigned)grid_can_move(grid, node, direction) << direction;
        return exits;
    }
    size_t index = grid_index(grid, node.x, node.y);
    unsigned above = cells_around(grid, index - grid->pitch), here = cells_around(grid, index);
    unsigned below = cells_around(grid, index + grid->pitch);
    exits = (above >> 1 & 1) << NORTH | (here & 1) << WEST | (below >> 1 & 1) << SOUTH |
            (here >> 2) << EAST;
    if (moves == 4)
        return exits;
    /* Diagonal 4 + i lies between the straight directions i and i + 1. */
    unsigned corners = (above & 1) | (below & 1) << 1 | (below >> 2) << 2 | (above >> 2) << 3;
    return exits | (corners & exits & (exits >> 1 | exits << 3)) << NORTH_WEST;
}

#endif
