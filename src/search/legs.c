#include "search/legs.h"

#include "grid/boxes.h"
#include "grid/line_walk.h"

static const double TOLERANCE = 1e-9; /* Costs that differ by a smaller share are equal. */

/* Between rooms, a corner is in the way only if a wall meets it or a post stands on it. */
static bool is_clear(const struct grid *grid, int x, int y)
{
    if (grid->step == 1 || x % 2 || y % 2)
        return grid_open(grid, x, y);
    bool open_across = grid_open(grid, x - 1, y) && grid_open(grid, x + 1, y);
    bool open_down = grid_open(grid, x, y - 1) && grid_open(grid, x, y + 1);
    return open_across && open_down && !grid_has_post(grid, x, y);
}

static bool is_node(const struct grid *grid, struct point cell)
{
    return grid->step == 1 || (cell.x & cell.y & 1);
}

static bool grazes_wall(const struct grid *grid, const struct line_walk *walk)
{
    struct point at = walk->at;
    if (walk->error != 0)
        return false;
    return !is_clear(grid, at.x + walk->sign.x, at.y) || !is_clear(grid, at.x, at.y + walk->sign.y);
}

/* The share of the line that lies behind it when it leaves its present cell. */
static double share_at_exit(const struct line_walk *walk, struct point from)
{
    if (walk->error <= 0)
        return (abs(walk->at.x - from.x) + 0.5) / (double)walk->dx;
    return (abs(walk->at.y - from.y) + 0.5) / (double)walk->dy;
}

/* INFINITY if the line touches a wall. Each stretch costs what the node under it costs, and the
 * first what the last node costs, so that a leg along the grid costs the same as its moves. */
static double line_cost(const struct grid *grid, struct point from, struct point to)
{
    double sum = 0, share_done = 0, last_cost = grid_cost(grid, to);
    for (struct line_walk walk = line_walk_begin(from, to); !line_walk_done(&walk);) {
        if (grid->terrain && is_node(grid, walk.at)) {
            double share = share_at_exit(&walk, from);
            double cost = point_equal(walk.at, from) ? last_cost : grid_cost(grid, walk.at);
            sum += (share - share_done) * cost;
            share_done = share;
        }
        if (grazes_wall(grid, &walk))
            return INFINITY;
        line_walk_next(&walk);
        if (!is_clear(grid, walk.at.x, walk.at.y))
            return INFINITY;
    }
    return (sum + (1 - share_done) * last_cost) * point_distance(from, to) / grid->step;
}

static double move_cost(const struct grid *grid, struct point from, struct point to)
{
    return grid_cost(grid, to) * point_distance(from, to) / grid->step;
}

double leg_cost(const struct leg_rules *rules, struct point from, struct point to)
{
    const struct leg_filter *filter = &rules->filter;
    double cost = line_cost(rules->grid, from, to);
    if (isinf(cost))
        return cost;
    if (max_int(abs(to.x - from.x), abs(to.y - from.y)) <= rules->grid->step)
        return move_cost(rules->grid, from, to);
    if (filter->allows && !filter->allows(filter->context, from, to))
        return INFINITY;
    return cost;
}

bool leg_is_shortcut(const struct leg_rules *rules, const struct point *nodes, size_t moves)
{
    double direct = leg_cost(rules, nodes[0], nodes[moves]), along = 0;
    if (isinf(direct))
        return false;
    for (size_t i = 0; i < moves; i++)
        along += move_cost(rules->grid, nodes[i], nodes[i + 1]);
    return direct <= along * (1 + TOLERANCE);
}

static double cost_via(const struct leg_rules *rules, struct point from, struct point via,
                       struct point to)
{
    if (!grid_contains(rules->grid, via) || !grid_open(rules->grid, via.x, via.y))
        return INFINITY;
    return leg_cost(rules, from, via) + leg_cost(rules, via, to);
}

/* A pattern search: each direction is tried at a stride that halves. */
bool leg_improve_waypoint(const struct leg_rules *rules, struct point from, struct point *waypoint,
                          struct point to)
{
    int step = rules->grid->step;
    double shorter = fmin(point_distance(from, *waypoint), point_distance(*waypoint, to));
    double cost = cost_via(rules, from, *waypoint, to);
    for (int stride = (int)shorter / step; stride > 0; stride /= 2) {
        for (int direction = 0; direction < 8; direction++) {
            struct point moved = point_moved(*waypoint, direction, stride * step);
            double moved_cost = cost_via(rules, from, moved, to);
            if (moved_cost < cost * (1 - TOLERANCE)) {
                cost = moved_cost;
                *waypoint = moved;
            }
        }
    }
    return leg_cost(rules, from, to) > cost * (1 + TOLERANCE);
}
