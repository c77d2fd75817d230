#include "search/dijkstra.h"

#include "base/numbers.h"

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
    return heap_push(front, distance, point_pack(node), error);
}

bool dijkstra_spread(struct flood *flood, struct heap *front, struct error *error)
{
    const struct field *field = flood->field;
    while (front->count > 0) {
        struct heap_entry nearest = heap_pop(front);
        struct point node = point_unpack(nearest.item);
        if (flood_is_past(flood, nearest.key))
            break;
        if (nearest.key != field_get(field, node))
            continue;
        for (unsigned ways = node_exits(field->grid, node, field->moves); ways; ways &= ways - 1) {
            int direction = lowest_bit(ways);
            struct point next = point_moved(node, direction, field->grid->step);
            uint64_t distance = nearest.key + field_move(field, next, node, direction);
            if (!dijkstra_offer(flood, front, next, distance, error))
                return false;
        }
    }
    return true;
}

bool dijkstra_flood(struct flood *flood, struct error *error)
{
    struct heap front = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < flood->sources.count; i++)
        ok = dijkstra_offer(flood, &front, flood->sources.items[i], 0, error);
    ok = ok && dijkstra_spread(flood, &front, error);
    heap_destroy(&front);
    return ok;
}
