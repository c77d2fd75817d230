/* A node with one passage loses it, until no such node is left. A flood through a maze gains a node
 * or two per visit to a board, but all of a board's dead ends shrink at once, and in a perfect maze
 * what remains is the route. */
#include "search/dead_ends.h"

/* Steps per visit. A fixed number spares the branch that ends a loop; of 2 to 12, this is the
 * fastest on mazes. */
enum { STEPS = 6 };

struct passages {
    uint64_t east, south;
    uint64_t from_west, from_north; /* Those of the boards beside, at the nodes that they lead to. */
};

/* The nodes that have exactly one passage. */
static inline uint64_t tips_of(struct passages ways)
{
    uint64_t west = (ways.east << 1 & ~WEST_EDGE) | ways.from_west;
    uint64_t north = ways.south << BOARD_SIDE | ways.from_north;
    uint64_t several = (west & north) | (ways.east & ways.south);
    return (west ^ north ^ ways.east ^ ways.south) & ~several;
}

static inline struct passages cut_off(struct passages ways, uint64_t tips)
{
    return (struct passages){ways.east & ~(tips | (tips >> 1 & ~EAST_EDGE)),
                             ways.south & ~(tips | tips >> BOARD_SIDE), ways.from_west & ~tips,
                             ways.from_north & ~tips};
}

static void shrink_round(struct boards *boards)
{
    struct round now = boards->now, next = boards->next;
    uint8_t *flags = boards->flags;
    uint32_t pitch = boards->pitch;
    struct board *items = boards->items;
    for (size_t i = 0; i < now.count; i++) {
        uint32_t number = now.numbers[i];
        struct board *board = items + number, *west = board - 1, *north = board - pitch;
        struct passages old = {board->east, board->south, (west->east & EAST_EDGE) >> 7,
                               north->south >> 56};
        struct passages ways = old;
        uint64_t tips = tips_of(ways) & ~board->low;
        if (!tips)
            continue;
        for (int step = 0; step < STEPS; step++) {
            ways = cut_off(ways, tips);
            tips = tips_of(ways) & ~board->low;
        }
        board->east = ways.east;
        board->south = ways.south;
        west->east ^= (old.from_west ^ ways.from_west) << 7;
        north->south ^= (old.from_north ^ ways.from_north) << 56;
        boards_list(flags, &next, number - pitch, old.from_north != ways.from_north);
        boards_list(flags, &next, number - 1, old.from_west != ways.from_west);
        boards_list(flags, &next, number, tips);
        boards_list(flags, &next, number + 1, (old.east ^ ways.east) & EAST_EDGE);
        boards_list(flags, &next, number + pitch, (old.south ^ ways.south) & SOUTH_EDGE);
    }
    boards->next = next;
}

/* While dead ends shrink, `low` holds the nodes to spare. */
static void spare(struct boards *boards, struct nodes ends, bool spared)
{
    for (size_t i = 0; i < ends.count; i++) {
        struct board *board = &boards->items[board_number(boards, ends.items[i])];
        board->low = spared ? board->low | board_bit(boards, ends.items[i]) : 0;
    }
}

void dead_ends_fill(struct boards *boards, struct nodes starts, struct nodes goals)
{
    spare(boards, starts, true);
    spare(boards, goals, true);
    for (uint32_t number = boards->pitch; number < boards->count - boards->pitch; number++)
        boards_list(boards->flags, &boards->next, number, true);
    while (boards_turn(boards))
        shrink_round(boards);
    spare(boards, starts, false);
    spare(boards, goals, false);
}
