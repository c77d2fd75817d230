#include "search/plain/dijkstra.h"

#include "base/numbers.h"
#include "search/bucket_ring.h"

/* The rows round a node come from memory while it waits its turn in the heap. */
static void prefetch_around(const struct field *field, struct point node)
{
    const struct grid *grid = field->grid;
    if (!field->wide || node.y < grid->step || node.y + grid->step >= grid->height)
        return;
    const uint64_t *slot = field->wide + field_slot(field, node);
    __builtin_prefetch(slot - field->pitch);
    __builtin_prefetch(slot);
    __builtin_prefetch(slot + field->pitch);
    if (grid->terrain && grid->terrain->weights)
        __builtin_prefetch(grid->terrain->weights + grid_cell_number(grid, node));
}

bool dijkstra_offer(struct flood *flood, struct heap *front, struct point node, uint64_t distance,
                    struct error *error)
{
    struct field *field = flood->field;
    if (distance > flood->limit || distance >= field_get(field, node))
        return true;
    if (distance > LONGEST_DISTANCE)
        return move_costs_overflow(error);
    if (field->narrow && distance >= NARROW_FAR) {
        flood->overflowed = true;
        return true;
    }
    field_set(field, node, distance);
    if (flood->ring)
        return bucket_ring_push(flood->ring, front, (struct heap_entry){distance, point_pack(node)},
                                error);
    return heap_push(front, distance, point_pack(node), error);
}

static bool expand(struct flood *flood, struct heap *front, struct point node, uint64_t here,
                   struct error *error)
{
    const struct field *field = flood->field;
    for (unsigned ways = node_exits(field->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, field->grid->step);
        uint64_t distance = here + field_move(field, next, node, direction);
        if (distance < field_get(field, next) &&
            !dijkstra_offer(flood, front, next, distance, error))
            return false;
    }
    return true;
}

bool dijkstra_spread(struct flood *flood, struct heap *front, struct error *error)
{
    while (!flood->ring || bucket_ring_refill(flood->ring, front, error)) {
        if (front->count == 0)
            return true;
        struct heap_entry nearest = heap_pop(front);
        struct point node = point_unpack(nearest.item);
        if (flood_is_past(flood, nearest.key))
            return true;
        if (front->count > 0)
            prefetch_around(flood->field, point_unpack(front->entries->item));
        bool is_current = nearest.key == field_get(flood->field, node);
        if (is_current && !expand(flood, front, node, nearest.key, error))
            return false;
    }
    return false;
}

bool dijkstra_flood(struct flood *flood, struct error *error)
{
    struct bucket_ring ring = bucket_ring_for(costliest_move(&flood->field->move_costs));
    flood->ring = &ring;
    struct heap front = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < flood->sources.count; i++)
        ok = dijkstra_offer(flood, &front, flood->sources.items[i], 0, error);
    ok = ok && dijkstra_spread(flood, &front, error);
    heap_destroy(&front);
    bucket_ring_destroy(&ring);
    flood->ring = NULL;
    return ok;
}
