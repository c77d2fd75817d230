/* In such a maze, a cell that is not a room is a doorway, and leads only to the two rooms beside
 * it. So the same bits can be read at step 2, with an end in a doorway standing for those rooms,
 * and the doorways put back into the route afterwards. Ties fall the same way at both steps. */
#include "search/room_route.h"

#include "base/memory.h"
#include "search/bfs_bitboard.h"
#include "search/engine.h"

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
