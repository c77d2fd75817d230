/* A flood from the goals, a board of 64 nodes at a time.
 *
 * The distances of two neighbours differ by at most 1, so a distance modulo 3 is enough to tell
 * which way is down. A node's two bits hold that as a residue from 1 to 3, or 0 until it is
 * reached. The front needs no record of its own: older nodes of its residue have no neighbours left
 * to gain.
 */
#include "search/bfs_bitboard.h"

#include "base/memory.h"
#include "search/boards.h"
#include "search/engine.h"

/* The two bits of a residue, each spread over a word. */
struct residue {
    uint64_t low, high;
};

static struct residue residue_of(size_t distance)
{
    static const struct residue RESIDUES[3] = {
        {UINT64_MAX, 0}, {0, UINT64_MAX}, {UINT64_MAX, UINT64_MAX}};
    return RESIDUES[distance % 3];
}

static inline uint64_t nodes_with(const struct board *board, struct residue residue)
{
    return ~((board->low ^ residue.low) | (board->high ^ residue.high));
}

/* Gives the residue to those of `nodes` that have none, and says whether there were any. */
static inline bool label_nodes(struct board *board, uint64_t nodes, struct residue residue)
{
    uint64_t fresh = nodes & ~(board->low | board->high);
    board->low |= fresh & residue.low;
    board->high |= fresh & residue.high;
    return fresh != 0;
}

static void advance_front(struct boards *boards, size_t distance)
{
    struct residue old = residue_of(distance), new = residue_of(distance + 1);
    struct round now = boards->now, next = boards->next;
    uint8_t *flags = boards->flags;
    uint32_t pitch = boards->pitch;
    struct board *items = boards->items;
    for (size_t i = 0; i < now.count; i++) {
        uint32_t number = now.numbers[i];
        struct board *board = items + number, *west = board - 1, *north = board - pitch;
        uint64_t front = nodes_with(board, old);
        uint64_t east = front & board->east, south = front & board->south;
        uint64_t within = (east << 1 & ~WEST_EDGE) | (front >> 1 & ~EAST_EDGE & board->east) |
                          south << BOARD_SIDE | (front >> BOARD_SIDE & board->south);
        uint64_t to_west = front << 7 & EAST_EDGE & west->east;
        uint64_t to_north = front << 56 & north->south;
        boards_list(flags, &next, number - pitch, label_nodes(north, to_north, new));
        boards_list(flags, &next, number - 1, label_nodes(west, to_west, new));
        boards_list(flags, &next, number, label_nodes(board, within, new));
        boards_list(flags, &next, number + 1, label_nodes(board + 1, east >> 7 & WEST_EDGE, new));
        boards_list(flags, &next, number + pitch, label_nodes(board + pitch, south >> 56, new));
    }
    boards->next = next;
}

static bool has_residue(const struct boards *boards, struct point node, struct residue residue)
{
    return nodes_with(&boards->items[board_number(boards, node)], residue) &
           board_bit(boards, node);
}

/* Floods until a start is reached, and sets the route's `found`, `from` and `steps`. */
static void flood_to_start(struct boards *boards, struct nodes starts, struct nodes goals,
                           double range, struct route *route)
{
    for (size_t i = 0; i < starts.count; i++)
        boards->flags[board_number(boards, starts.items[i])] |= BOARD_WATCHED;
    for (size_t i = 0; i < goals.count; i++) {
        uint32_t number = board_number(boards, goals.items[i]);
        label_nodes(&boards->items[number], board_bit(boards, goals.items[i]), residue_of(0));
        boards_list(boards->flags, &boards->next, number, true);
    }
    unsigned flags;
    for (size_t distance = 0; (double)distance <= range && (flags = boards_turn(boards));
         distance++) {
        for (size_t i = 0; flags & BOARD_WATCHED && i < starts.count; i++) {
            if (has_residue(boards, starts.items[i], residue_of(distance))) {
                *route = (struct route){.found = true, .from = starts.items[i], .steps = distance};
                return;
            }
        }
        advance_front(boards, distance);
    }
}

static struct point step_down(const struct boards *boards, struct point node, size_t distance)
{
    const struct grid *grid = boards->grid;
    unsigned ways = node_exits(grid, node, 4);
    while (!has_residue(boards, point_moved(node, lowest_bit(ways), grid->step),
                        residue_of(distance - 1)))
        ways &= ways - 1;
    return point_moved(node, lowest_bit(ways), grid->step);
}

static bool walk_down(const struct boards *boards, struct route *route, struct error *error)
{
    route->nodes = allocate_raw(route->steps + 1, sizeof *route->nodes, error);
    if (!route->nodes)
        return false;
    route->to = route->nodes[route->count++] = route->from;
    for (size_t distance = route->steps; distance > 0; distance--)
        route->to = route->nodes[route->count++] = step_down(boards, route->to, distance);
    route->cost = (double)route->steps;
    return true;
}

bool bfs_bitboard_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                        struct nodes goals, struct route *route, struct error *error)
{
    struct boards boards;
    *route = (struct route){.from = starts.items[0]};
    if (!boards_create(&boards, grid, error))
        return false;
    flood_to_start(&boards, starts, goals, rules->range, route);
    bool ok = !route->found || walk_down(&boards, route, error);
    boards_destroy(&boards);
    return ok;
}
