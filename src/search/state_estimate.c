/* The estimate is the distance through the bounding boxes of the remaining waypoints to that of
 * the goals, if there were no walls, doors or turns, all ground were the cheapest, and a teleport
 * led anywhere within the bounding box of all teleports. */
#include "search/state_estimate.h"

#include "base/memory.h"
#include "grid/boxes.h"

/* Estimates are cut to this, which keeps them consistent and their sums within 64 bits. */
#define HIGHEST_ESTIMATE ((uint64_t)1 << 61)

struct estimate_stage {
    struct rectangle target;
    uint64_t from_teleports; /* To the target. */
    uint64_t beyond;         /* From the target to the goals. */
};

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static struct rectangle add_to_box(struct rectangle box, struct nodes nodes)
{
    for (size_t i = 0; i < nodes.count; i++)
        box = box_union(box, box_around(nodes.items[i], 0));
    return box;
}

/* The cells from one span to another. `period` is 0 if the axis does not wrap. */
static inline int span_gap(int a, int a_size, int b, int b_size, int period)
{
    int gap = max_int(0, max_int(a - (b + b_size - 1), b - (a + a_size - 1)));
    if (period == 0)
        return gap;
    int extent = max_int(a + a_size, b + b_size) - 1 - min_int(a, b);
    return min_int(gap, period - extent);
}

static inline uint64_t walk(const struct state_estimate *estimate, struct rectangle a,
                            struct rectangle b)
{
    int halve = estimate->space->grid->step - 1;
    int dx = span_gap(a.x, a.width, b.x, b.width, estimate->period.x) >> halve;
    int dy = span_gap(a.y, a.height, b.y, b.height, estimate->period.y) >> halve;
    return (uint64_t)max_int(dx, dy) * estimate->along +
           (uint64_t)min_int(dx, dy) * estimate->aside;
}

static inline uint64_t estimate_from(const struct state_estimate *estimate, struct rectangle from,
                                     const struct estimate_stage *stage)
{
    uint64_t distance = walk(estimate, from, stage->target);
    if (estimate->teleports.width > 0)
        distance =
            lesser(distance, walk(estimate, from, estimate->teleports) + stage->from_teleports);
    return lesser(distance + stage->beyond, HIGHEST_ESTIMATE);
}

/* Cheap diagonals can zigzag along an axis, and dear ones are never used. */
static void set_rates(struct state_estimate *estimate)
{
    const struct space *space = estimate->space;
    uint64_t diagonal = 2 * space->straight;
    if (space->moves == 8)
        diagonal = lesser(diagonal, space->diagonal);
    uint64_t along = lesser(space->straight, diagonal);
    uint64_t highest = HIGHEST_ESTIMATE / (uint64_t)(space->grid->width + space->grid->height);
    estimate->along = lesser(along * space->weights.least, highest);
    estimate->aside = lesser((diagonal - along) * space->weights.least, highest);
}

bool state_estimate_create(struct state_estimate *estimate, const struct space *space,
                           struct nodes goals, struct error *error)
{
    const struct topology *topology = &space->topology;
    size_t last = topology->waypoints.count;
    *estimate = (struct state_estimate){.space = space};
    if (!(estimate->stages = allocate(last + 1, sizeof *estimate->stages, error)))
        return false;
    set_rates(estimate);
    if (topology->wraps_x)
        estimate->period.x = grid_columns(space->grid) * space->grid->step;
    if (topology->wraps_y)
        estimate->period.y = grid_rows(space->grid) * space->grid->step;
    for (size_t i = 0; i < topology->teleports.count; i++)
        estimate->teleports =
            add_to_box(estimate->teleports, nodes_of(topology->teleports.items[i]));
    if (topology->floors.count > 1) /* Like a teleport, a climb crosses much of the grid. */
        estimate->teleports = grid_area(space->grid);
    for (size_t i = last + 1; i-- > 0;) {
        struct estimate_stage *stage = &estimate->stages[i];
        struct nodes targets = i == last ? goals : nodes_of(topology->waypoints.items[i]);
        stage->target = add_to_box(stage->target, targets);
        stage->from_teleports = walk(estimate, estimate->teleports, stage->target);
        if (i < last)
            stage->beyond = estimate_from(estimate, stage->target, stage + 1);
    }
    return true;
}

void state_estimate_destroy(struct state_estimate *estimate)
{
    free(estimate->stages);
    *estimate = (struct state_estimate){0};
}

uint64_t state_estimate_of(const struct state_estimate *estimate, uint64_t state)
{
    struct rectangle from = estimate->teleports;
    if (!space_is_hub(estimate->space, state))
        from = box_around(space_node(estimate->space, state_place(state)), 0);
    return estimate_from(estimate, from, &estimate->stages[state_passed(state)]);
}
