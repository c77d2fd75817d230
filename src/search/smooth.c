/* First each leg is drawn as far along the route as it can see. Then the waypoints are nudged, and
 * dropped, while that makes the route cheaper, which pulls it taut round the corners. No change is
 * made that costs more, so the result never costs more than the route. */
#include "search/smooth.h"

#include "base/memory.h"
#include "grid/boxes.h"

enum { TIGHTENING_ROUNDS = 3 }; /* Later ones gain less than a cell. */
static const double NOTICEABLE = 1e-9;

/* Between rooms, a post is in the way only if a wall meets it. */
static bool is_clear(const struct grid *grid, int x, int y)
{
    if (grid->step == 1 || x % 2 || y % 2)
        return grid_open(grid, x, y);
    return grid_open(grid, x - 1, y) && grid_open(grid, x + 1, y) && grid_open(grid, x, y - 1) &&
           grid_open(grid, x, y + 1);
}

static bool is_node(const struct grid *grid, struct point cell)
{
    return grid->step == 1 || (cell.x & cell.y & 1);
}

/* What a straight leg costs, or INFINITY if it touches a wall. Each stretch is priced by the node
 * that it crosses, and the first by the last, so that a leg along the grid costs what its moves do.
 */
static double leg_cost(const struct grid *grid, struct point from, struct point to)
{
    int64_t dx = abs(to.x - from.x), dy = abs(to.y - from.y), across = 0, down = 0;
    int right = to.x > from.x ? 1 : -1, lower = to.y > from.y ? 1 : -1;
    double priced = 0, paid_up_to = 0, last_price = grid_cost(grid, to);
    for (struct point at = from; !point_equal(at, to);) {
        int64_t lead = (2 * across + 1) * dy - (2 * down + 1) * dx;
        if (grid->terrain && is_node(grid, at)) {
            double leaves =
                lead <= 0 ? ((double)across + 0.5) / (double)dx : ((double)down + 0.5) / (double)dy;
            priced += (leaves - paid_up_to) * (across + down ? grid_cost(grid, at) : last_price);
            paid_up_to = leaves;
        }
        if (lead == 0 &&
            !(is_clear(grid, at.x + right, at.y) && is_clear(grid, at.x, at.y + lower)))
            return INFINITY;
        across += lead <= 0;
        down += lead >= 0;
        at = (struct point){from.x + right * (int)across, from.y + lower * (int)down};
        if (!is_clear(grid, at.x, at.y))
            return INFINITY;
    }
    return (priced + (1 - paid_up_to) * last_price) * point_distance(from, to) / grid->step;
}

static double move_cost(const struct grid *grid, struct point from, struct point to)
{
    return grid_cost(grid, to) * point_distance(from, to) / grid->step;
}

/* As leg_cost(), but a single move is priced as the search priced it. */
static double cost_between(const struct grid *grid, struct point from, struct point to)
{
    double cost = leg_cost(grid, from, to);
    bool is_move = max_int(abs(to.x - from.x), abs(to.y - from.y)) <= grid->step;
    return is_move && isfinite(cost) ? move_cost(grid, from, to) : cost;
}

static bool is_shortcut(const struct grid *grid, const struct point *nodes, size_t count)
{
    double along = 0;
    for (size_t i = 0; i < count; i++)
        along += move_cost(grid, nodes[i], nodes[i + 1]);
    return cost_between(grid, nodes[0], nodes[count]) <= along * (1 + NOTICEABLE);
}

/* Doubling and then halving keeps a long straight run from costing its length squared. */
static size_t furthest_shortcut(const struct grid *grid, const struct point *nodes, size_t most)
{
    size_t good = 1, bad = most + 1;
    while (good + 1 < bad) {
        size_t next = bad <= most ? (good + bad) / 2 : 2 * good < most ? 2 * good : most;
        if (is_shortcut(grid, nodes, next))
            good = next;
        else
            bad = next;
    }
    return good;
}

static double bend_cost(const struct grid *grid, struct point from, struct point bend,
                        struct point to)
{
    if (!grid_contains(grid, bend) || !grid_open(grid, bend.x, bend.y))
        return INFINITY;
    return cost_between(grid, from, bend) + cost_between(grid, bend, to);
}

static struct point nudge(const struct grid *grid, struct point from, struct point bend,
                          struct point to, double *cost)
{
    double shorter = fmin(point_distance(from, bend), point_distance(bend, to));
    *cost = bend_cost(grid, from, bend, to);
    for (int stride = (int)shorter / grid->step; stride > 0; stride /= 2) {
        for (int direction = 0; direction < 8; direction++) {
            struct point moved = point_moved(bend, direction, stride * grid->step);
            double moved_cost = bend_cost(grid, from, moved, to);
            if (moved_cost < *cost * (1 - NOTICEABLE)) {
                *cost = moved_cost;
                bend = moved;
            }
        }
    }
    return bend;
}

static void tighten(const struct grid *grid, struct points *bends)
{
    size_t kept = 1;
    for (size_t i = 1; i + 1 < bends->count; i++) {
        struct point from = bends->items[kept - 1], to = bends->items[i + 1];
        double cost;
        bends->items[kept] = nudge(grid, from, bends->items[i], to, &cost);
        kept += cost_between(grid, from, to) > cost * (1 + NOTICEABLE);
    }
    bends->items[kept] = bends->items[bends->count - 1];
    bends->count = kept + 1;
}

bool search_smooth(const struct grid *grid, const struct route *route, struct route *smoothed,
                   struct error *error)
{
    struct points bends = {0};
    *smoothed = (struct route){.found = true, .from = route->from, .to = route->to};
    bool ok = points_add(&bends, route->from, error);
    for (size_t at = 0; ok && at < route->steps;) {
        at += furthest_shortcut(grid, route->nodes + at, route->steps - at);
        ok = points_add(&bends, route->nodes[at], error);
    }
    for (int round = 0; ok && bends.count > 2 && round < TIGHTENING_ROUNDS; round++)
        tighten(grid, &bends);
    smoothed->nodes = bends.items;
    smoothed->count = bends.count;
    for (; smoothed->steps + 1 < bends.count; smoothed->steps++)
        smoothed->cost +=
            cost_between(grid, bends.items[smoothed->steps], bends.items[smoothed->steps + 1]);
    return ok;
}
