#include "support/reference.h"

#include "base/memory.h"
#include "support/testing.h"

/* Far above the rounding of a sum of doubles, and below any true difference on a test's map. */
static const double SAME_COST = 1e-12;
/* What the product promises of its square root of 2. */
static const double CLOSE_COST = 1e-8;

static bool is_open(const struct grid *grid, int x, int y)
{
    return grid_contains(grid, (struct point){x, y}) && grid_open(grid, x, y);
}

/* A move needs every cell on the edge of the box that it spans. INFINITY if it is not legal. */
static double move_cost(const struct grid *grid, struct point from, struct point to)
{
    int dx = (to.x - from.x) / grid->step, dy = (to.y - from.y) / grid->step;
    for (int i = 0; i <= grid->step; i++) {
        int x = from.x + i * dx, y = from.y + i * dy;
        if (!is_open(grid, x, from.y) || !is_open(grid, x, to.y) || !is_open(grid, from.x, y) ||
            !is_open(grid, to.x, y))
            return INFINITY;
    }
    if (dx && dy && grid_has_post(grid, from.x + dx, from.y + dy))
        return INFINITY;
    return grid_cost(grid, to) * hypot(dx, dy);
}

/* Bellman and Ford's method: a node whose cost falls goes back in the queue. */
struct relaxation {
    const struct grid *grid;
    double *costs;
    bool *queued;
    struct point *ring;
    size_t size, head, tail;
};

static void lower(struct relaxation *work, struct point node, double cost)
{
    size_t number = grid_node_number(work->grid, node);
    if (cost >= work->costs[number] * (1 - SAME_COST))
        return;
    work->costs[number] = cost;
    if (!work->queued[number] && work->size > 0)
        work->ring[work->tail++ % work->size] = node;
    work->queued[number] = true;
}

double *reference_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                        bool outward)
{
    struct relaxation work = {.grid = grid};
    work.size = (size_t)grid_columns(grid) * (size_t)grid_rows(grid);
    assert_ok(work.costs = allocate(work.size, sizeof *work.costs, &error));
    assert_ok(work.queued = allocate(work.size, sizeof *work.queued, &error));
    assert_ok(work.ring = allocate(work.size, sizeof *work.ring, &error));
    for (size_t i = 0; i < work.size; i++)
        work.costs[i] = INFINITY;
    for (size_t i = 0; i < sources.count; i++)
        if (is_open(grid, sources.items[i].x, sources.items[i].y))
            lower(&work, sources.items[i], 0);

    while (work.head < work.tail) {
        struct point node = work.ring[work.head++ % work.size];
        size_t number = grid_node_number(grid, node);
        work.queued[number] = false;
        for (int direction = 0; direction < rules->moves; direction++) {
            struct point next = point_moved(node, direction, grid->step);
            double cost = work.costs[number] +
                          (outward ? move_cost(grid, node, next) : move_cost(grid, next, node));
            if (isfinite(cost) && cost <= rules->range * (1 + SAME_COST))
                lower(&work, next, cost);
        }
    }
    free(work.queued);
    free(work.ring);
    return work.costs;
}

static struct point step_down(const struct grid *grid, int moves, const double *costs,
                              struct point node)
{
    double here = costs[grid_node_number(grid, node)];
    for (int direction = 0; direction < moves; direction++) {
        struct point next = point_moved(node, direction, grid->step);
        double move = move_cost(grid, node, next);
        if (isfinite(move) && move + costs[grid_node_number(grid, next)] <= here * (1 + SAME_COST))
            return next;
    }
    fail_msg("the reference has no way on from %d,%d", node.x, node.y);
}

struct route reference_route(const struct grid *grid, const struct rules *rules,
                             struct nodes starts, struct nodes goals)
{
    double *costs = reference_field(grid, rules, goals, false);
    struct route route = {.from = starts.items[0], .cost = INFINITY};
    for (size_t i = 0; i < starts.count; i++) {
        double cost = costs[grid_node_number(grid, starts.items[i])];
        if (cost < route.cost * (1 - SAME_COST))
            route = (struct route){.found = true, .from = starts.items[i], .cost = cost};
    }
    size_t capacity = 0;
    for (route.to = route.from; route.found; route.steps++) {
        assert_ok(reserve(&route.nodes, &capacity, route.count + 1, sizeof *route.nodes, &error));
        route.nodes[route.count++] = route.to;
        if (costs[grid_node_number(grid, route.to)] == 0)
            break;
        route.to = step_down(grid, rules->moves, costs, route.to);
    }
    free(costs);
    return route;
}

void assert_route_valid(const struct grid *grid, int moves, const struct route *route)
{
    struct route whole;
    assert_true(route->found);
    assert_ok(route_unfold(route, &whole, &error));
    assert_int_equal(whole.count, route->steps + 1);
    assert_true(point_equal(whole.nodes[0], route->from));
    assert_true(point_equal(whole.nodes[route->steps], route->to));
    assert_true(is_open(grid, route->from.x, route->from.y));
    double cost = 0;
    for (size_t i = 1; i < whole.count; i++) {
        struct point from = whole.nodes[i - 1], to = whole.nodes[i];
        int dx = abs(to.x - from.x), dy = abs(to.y - from.y);
        bool straight = dx + dy == grid->step && dx * dy == 0;
        bool diagonal = moves == 8 && dx == grid->step && dy == grid->step;
        if (!(straight || diagonal) || isinf(move_cost(grid, from, to)))
            fail_msg("no move leads from %d,%d to %d,%d", from.x, from.y, to.x, to.y);
        cost += move_cost(grid, from, to);
    }
    assert_near(route->cost, cost, cost * CLOSE_COST);
    route_destroy(&whole);
}

void assert_routes_equal(const struct route *got, const struct route *want)
{
    assert_int_equal(got->found, want->found);
    assert_true(point_equal(got->from, want->from));
    if (!want->found)
        return;
    assert_true(point_equal(got->to, want->to));
    assert_int_equal(got->steps, want->steps);
    assert_near(got->cost, want->cost, want->cost * CLOSE_COST);
    struct route a, b;
    assert_ok(route_unfold(got, &a, &error));
    assert_ok(route_unfold(want, &b, &error));
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.nodes, b.nodes, a.count * sizeof *a.nodes);
    route_destroy(&a);
    route_destroy(&b);
}

static void assert_row_equal(const struct field *field, int row, const double *want)
{
    size_t columns = (size_t)grid_columns(field->grid);
    double *values;
    int32_t *whole;
    assert_ok(values = allocate(columns, sizeof *values, &error));
    assert_ok(whole = allocate(columns, sizeof *whole, &error));
    struct rectangle whole_row = {0, row, grid_columns(field->grid), 1};
    field_row(field, whole_row, values);
    if (field_is_whole(field))
        field_row_whole(field, whole_row, whole);
    for (size_t x = 0; x < columns; x++) {
        double got = field_value(field, grid_node(field->grid, (int)x, row));
        if (isinf(want[x]) ? !isinf(got) : fabs(got - want[x]) > want[x] * CLOSE_COST)
            fail_msg("node %zu of row %d costs %.12g, not %.12g", x, row, got, want[x]);
        assert_near(values[x], got, 0);
        if (field_is_whole(field))
            assert_near(whole[x], isinf(got) ? -1 : got, 0);
    }
    free(values);
    free(whole);
}

void assert_field_equal(const struct field *field, const double *want)
{
    for (int row = 0; row < grid_rows(field->grid); row++)
        assert_row_equal(field, row, want + (size_t)row * (size_t)grid_columns(field->grid));
}
