/* A grid as boards of 8x8 nodes, so that one operation on a word serves 64 nodes. Only the
 * passages between nodes are kept: a wall is a node with none, and step 2 looks like step 1. */
#ifndef CLEW_SEARCH_BOARDS_H
#define CLEW_SEARCH_BOARDS_H

#include "grid/grid.h"

enum { BOARD_SIDE = 8 };

/* The node in a board's column x and row y is bit 8y + x. */
#define WEST_EDGE UINT64_C(0x0101010101010101)
#define EAST_EDGE (WEST_EDGE << 7)
#define NORTH_EDGE UINT64_C(0xff)
#define SOUTH_EDGE (NORTH_EDGE << 56)

struct board {
    uint64_t east, south; /* The nodes that have a passage that way. */
    uint64_t low, high;   /* Two bits per node for the user, clear at first. */
};

/* Work on boards goes in rounds: each visits the boards that the last one listed. */
struct round {
    uint32_t *numbers;
    size_t count;
};

enum board_flag { BOARD_LISTED = 1, BOARD_WATCHED = 2 };

struct boards {
    const struct grid *grid;
    struct board *items; /* In reading order, with empty ones all round. */
    uint8_t *flags;
    uint32_t pitch, count;
    struct round now, next;
};

bool boards_create(struct boards *boards, const struct grid *grid, struct error *error);
void boards_destroy(struct boards *boards);

static inline uint32_t board_number(const struct boards *boards, struct point node)
{
    int shift = 2 + boards->grid->step;
    return (uint32_t)((node.y >> shift) + 1) * boards->pitch + (uint32_t)(node.x >> shift);
}

static inline uint64_t board_bit(const struct boards *boards, struct point node)
{
    int halve = boards->grid->step - 1;
    return (uint64_t)1 << ((node.y >> halve & 7) * BOARD_SIDE + (node.x >> halve & 7));
}

/* Lists a board for a round if `wanted`, once. A branch here would often be mispredicted. */
static inline void boards_list(uint8_t *flags, struct round *round, uint32_t number, bool wanted)
{
    unsigned old = flags[number];
    round->numbers[round->count] = number;
    round->count += wanted & ~old;
    flags[number] = (uint8_t)(old | wanted);
}

/* Begins the next round, and returns the flags of all its boards together: 0 if it has none. */
static inline unsigned boards_turn(struct boards *boards)
{
    struct round round = boards->next;
    boards->next = (struct round){boards->now.numbers, 0};
    boards->now = round;
    unsigned all = 0;
    uint8_t *flags = boards->flags;
    for (size_t i = 0; i < round.count; i++) {
        all |= flags[round.numbers[i]];
        flags[round.numbers[i]] &= (uint8_t)~BOARD_LISTED;
    }
    return all;
}

#endif
