#include "output/jumps.h"

#include <stdlib.h>

const char *const JUMP_NAMES[] = {[JUMP_TELEPORT] = "teleport",
                                  [JUMP_TUNNEL] = "under",
                                  [JUMP_WRAP] = "wrap",
                                  [JUMP_UP] = "up",
                                  [JUMP_DOWN] = "down"};

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

/* Rooms are two cells apart, but none is in row or column 0. */
static bool is_beyond_one_move(int from, int to)
{
    return abs(to - from) > (from == 0 || to == 0 ? 1 : 2);
}

struct point step_heading(const struct route *route, size_t index)
{
    struct point from = route->nodes[index - 1], to = route->nodes[index];
    struct point heading = {sign_of(to.x - from.x), sign_of(to.y - from.y)};
    enum jump jump = route_jump(route, index);
    if (jump_is_leap(jump))
        return (struct point){0, 0};
    if (jump != JUMP_WRAP)
        return heading;
    bool wraps_y = is_beyond_one_move(from.y, to.y) || heading.x == 0;
    bool wraps_x = is_beyond_one_move(from.x, to.x) || !wraps_y;
    return (struct point){wraps_x ? -heading.x : heading.x, wraps_y ? -heading.y : heading.y};
}
