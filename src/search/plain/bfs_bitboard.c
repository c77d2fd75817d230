/* A flood from the goals, a board of 64 nodes at a time.
 *
 * The distances of two neighbours differ by at most 1, so a distance modulo 3 is enough to tell
 * which way is down. A node's two bits hold that as a residue from 1 to 3, or 0 until it is
 * reached. The front needs no record of its own: older nodes of its residue have no neighbours left
 * to gain.
 */
#include "search/plain/bfs_bitboard.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/grid.h"
#include "search/engine.h"

/* A grid as boards of 8x8 nodes, so that one operation on a word serves 64 nodes. Only the
 * passages between nodes are kept: a wall is a node with none, and step 2 looks like step 1. */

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

/* Swaps the bits of `b` under `mask` with the bits of `a` that are `shift` places higher. */
static inline void swap_bits(uint64_t *a, uint64_t *b, int shift, uint64_t mask)
{
    uint64_t differ = (*a >> shift ^ *b) & mask;
    *a ^= differ << shift;
    *b ^= differ;
}

/* Byte j of word i becomes byte i of word j. */
static inline void transpose_bytes(uint64_t words[BOARD_SIDE])
{
    for (int i = 0; i < 4; i++)
        swap_bits(&words[i], &words[i + 4], 32, 0x00000000ffffffff);
    for (int i = 0; i < 2; i++) {
        swap_bits(&words[i], &words[i + 2], 16, 0x0000ffff0000ffff);
        swap_bits(&words[i + 4], &words[i + 6], 16, 0x0000ffff0000ffff);
    }
    for (int i = 0; i < BOARD_SIDE; i += 2)
        swap_bits(&words[i], &words[i + 1], 8, 0x00ff00ff00ff00ff);
}

/* In each 16 bits, gathers the even ones in the low byte and the odd ones in the high. */
static inline uint64_t unzip(uint64_t word)
{
    swap_bits(&word, &word, 1, 0x2222222222222222);
    swap_bits(&word, &word, 2, 0x0c0c0c0c0c0c0c0c);
    swap_bits(&word, &word, 4, 0x00f000f000f000f0);
    return word;
}

/* At step 1, `rows` words of the grid, one below another, make up to 8 boards. */
static void cut_cells(const uint64_t *word, size_t pitch, int rows, struct board *boards, int most)
{
    uint64_t east[BOARD_SIDE] = {0}, south[BOARD_SIDE] = {0};
    for (int y = 0; y < rows; y++, word += pitch) {
        east[y] = word[0] & (word[0] >> 1 | word[1] << 63);
        south[y] = word[0] & word[pitch];
    }
    transpose_bytes(east);
    transpose_bytes(south);
    for (int i = 0; i < min_int(most, 8); i++)
        boards[i] = (struct board){.east = east[i], .south = south[i]};
}

/* At step 2 they make up to 4. */
static void cut_rooms(const uint64_t *word, size_t pitch, int rows, struct board *boards, int most)
{
    uint64_t both[BOARD_SIDE] = {0};
    for (int y = 0; y < rows; y++, word += 2 * pitch) {
        uint64_t east = word[0] & (word[0] >> 1 | word[1] << 63) & (word[0] >> 2 | word[1] << 62);
        uint64_t south = word[0] & word[pitch] & word[2 * pitch];
        both[y] = unzip((east >> 1 & EVEN_CELLS) | (south & ~EVEN_CELLS));
    }
    transpose_bytes(both);
    for (int i = 0; i < min_int(most, 4); i++)
        boards[i] = (struct board){.east = both[2 * i], .south = both[2 * i + 1]};
}

static void cut_band(struct boards *boards, int row)
{
    const struct grid *grid = boards->grid;
    struct point corner = grid_node(grid, 0, row);
    struct board *band = boards->items + board_number(boards, corner);
    const uint64_t *word = grid_row(grid, corner.y);
    int rows = min_int(BOARD_SIDE, grid_rows(grid) - row), across = (int)boards->pitch - 1;
    for (int i = 0; i < across; i += 64 / BOARD_SIDE / grid->step)
        (grid->step == 1 ? cut_cells : cut_rooms)(word++, grid->pitch / 64, rows, band + i,
                                                  across - i);
}

static void boards_destroy(struct boards *boards)
{
    free(boards->items);
    free(boards->flags);
    free(boards->now.numbers);
    free(boards->next.numbers);
    *boards = (struct boards){0};
}

static bool boards_create(struct boards *boards, const struct grid *grid, struct error *error)
{
    uint32_t pitch = (uint32_t)(grid_columns(grid) + BOARD_SIDE - 1) / BOARD_SIDE + 1;
    uint32_t count = pitch * ((uint32_t)(grid_rows(grid) + BOARD_SIDE - 1) / BOARD_SIDE + 2);
    *boards = (struct boards){.grid = grid, .pitch = pitch, .count = count};
    if (!(boards->items = allocate(count, sizeof *boards->items, error)) ||
        !(boards->flags = allocate(count, sizeof *boards->flags, error)) ||
        !(boards->now.numbers = allocate_raw(count, sizeof(uint32_t), error)) ||
        !(boards->next.numbers = allocate_raw(count, sizeof(uint32_t), error))) {
        boards_destroy(boards);
        return false;
    }
    for (int row = 0; row < grid_rows(grid); row += BOARD_SIDE)
        cut_band(boards, row);
    return true;
}

/* A maze drawn at one cell per wall and per room, searched as its rooms: a quarter of the nodes. In
 * such a maze, a cell that is not a room is a doorway, and leads only to the two rooms beside it.
 * So the same bits can be read at step 2, with an end in a doorway standing for those rooms, and
 * the doorways put back into the route afterwards. Ties fall the same way at both steps. */

bool room_route_suits(const struct grid *grid)
{
    uint64_t open = 0;
    for (int y = 0; y < grid->height && !(open & EVEN_CELLS); y += 2)
        for (const uint64_t *word = grid_row(grid, y); word < grid_row(grid, y + 1); word++)
            open |= *word;
    return grid->step == 1 && !(open & EVEN_CELLS);
}

static bool is_room(struct point cell)
{
    return cell.x & cell.y & 1;
}

/* The room that an end is, or the open rooms beside it in the order of directions. */
static struct nodes rooms_at(const struct grid *grid, struct point end, struct point rooms[2])
{
    size_t count = 0;
    if (is_room(end))
        rooms[count++] = end;
    for (int direction = NORTH; direction <= EAST; direction++) {
        struct point beside = point_moved(end, direction, 1);
        if (is_room(beside) && grid_open(grid, beside.x, beside.y))
            rooms[count++] = beside;
    }
    return (struct nodes){rooms, count};
}

static bool add_doorways(const struct route *rooms, struct point start, struct point goal,
                         double range, struct route *route, struct error *error)
{
    size_t steps = !is_room(start) + 2 * rooms->steps + !is_room(goal);
    if ((double)steps > range)
        return true;
    struct point *nodes = allocate_raw(steps + 1, sizeof *nodes, error);
    if (!nodes)
        return false;
    struct point *cell = nodes + !is_room(start);
    for (const struct point *room = rooms->nodes; room < rooms->nodes + rooms->steps; room++) {
        *cell++ = room[0];
        *cell++ = (struct point){(room[0].x + room[1].x) / 2, (room[0].y + room[1].y) / 2};
    }
    *cell = rooms->to;
    nodes[0] = start;
    nodes[steps] = goal;
    *route = (struct route){.found = true,
                            .from = start,
                            .to = goal,
                            .steps = steps,
                            .cost = (double)steps,
                            .nodes = nodes,
                            .count = steps + 1};
    return true;
}

bool room_route(const struct grid *grid, const struct rules *rules, struct point start,
                struct point goal, struct route *route, struct error *error)
{
    struct point first[2], last[2];
    struct nodes starts = rooms_at(grid, start, first), goals = rooms_at(grid, goal, last);
    if (point_equal(start, goal) || starts.count == 0)
        return bfs_bitboard_route(grid, rules, (struct nodes){&start, 1}, (struct nodes){&goal, 1},
                                  route, error);
    struct grid rooms = *grid;
    rooms.step = 2;
    struct route by_rooms;
    *route = (struct route){.from = start};
    bool ok = bfs_bitboard_route(&rooms, rules, starts, goals, &by_rooms, error) &&
              (!by_rooms.found || add_doorways(&by_rooms, start, goal, rules->range, route, error));
    route_destroy(&by_rooms);
    return ok;
}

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
