/* Breadth first, with no branch per neighbour: in a maze each would often be mispredicted.
 *
 * A copy of the grid's bits is the set of cells not yet reached, and is small enough to stay in
 * the cache. An entry of the queue holds a cell's index there in its high half and its slot in the
 * field in its low half, so that one addition moves both. The field is only ever written. */
#include "search/plain/bfs_queue.h"

#include "base/memory.h"
#include "base/numbers.h"

enum {
    SAMPLED_ROWS = 64,
    /* With fewer open 2x2 squares than one to this many cells, it is a maze. */
    OPEN_PER_SQUARE = 4,
};

struct front {
    uint64_t *entries;
    size_t count, capacity;
};

bool bfs_queue_suits(const struct flood *flood)
{
    const struct field *field = flood->field;
    return field->narrow && field->grid->step == 1 && move_costs_counts_moves(&field->move_costs) &&
           field->pitch * (size_t)field->grid->height < NARROW_FAR;
}

bool bfs_queue_is_faster(const struct grid *grid)
{
    int64_t open = 0, squares = 0;
    for (int y = 0; y < grid->height; y += (grid->height / SAMPLED_ROWS) | 1) {
        const uint64_t *row = grid_row(grid, y), *below = grid_row(grid, y + 1);
        for (size_t i = 0; i < grid->pitch / 64; i++) {
            uint64_t pairs = row[i] & below[i];
            open += count_bits(row[i]);
            squares += count_bits(pairs & pairs >> 1);
        }
    }
    return squares * OPEN_PER_SQUARE < open;
}

/* Writes the entry, and returns 1 if it is to be kept because its cell is new. */
static inline size_t claim(uint64_t *unreached, uint64_t entry, uint64_t *place)
{
    uint64_t index = entry >> 32, word = unreached[index / 64];
    unreached[index / 64] = word & ~((uint64_t)1 << index % 64);
    *place = entry;
    return word >> index % 64 & 1;
}

static size_t advance(struct field *field, uint64_t *unreached, struct front now, uint64_t *next,
                      uint32_t distance)
{
    const uint64_t across = (uint64_t)1 << 32 | 1;
    const uint64_t down = (uint64_t)field->grid->pitch << 32 | field->pitch;
    uint32_t *slots = field->narrow, lift = (uint32_t)field->pitch;
    size_t count = 0;
    for (size_t i = 0; i < now.count; i++) {
        __builtin_prefetch(&slots[(uint32_t)now.entries[i] - lift], 1);
        uint64_t entry = now.entries[i];
        count += claim(unreached, entry - down, next + count);
        count += claim(unreached, entry - across, next + count);
        count += claim(unreached, entry + down, next + count);
        count += claim(unreached, entry + across, next + count);
    }
    for (size_t i = 0; i < now.count; i++)
        slots[(uint32_t)now.entries[i] - lift] = distance;
    return count;
}

bool bfs_queue_flood(struct flood *flood, struct error *error)
{
    struct field *field = flood->field;
    struct grid unreached = {0};
    struct front now = {0}, next = {0};
    bool ok = grid_copy(&unreached, field->grid, error) &&
              reserve(&now.entries, &now.capacity, flood->sources.count, sizeof(uint64_t), error);
    for (size_t i = 0; ok && i < flood->sources.count; i++) {
        struct point source = flood->sources.items[i];
        /* Slots are lifted by a row, so that a step off the top borrows nothing from the index. */
        uint64_t entry = (uint64_t)grid_index(&unreached, source.x, source.y) << 32 |
                         (field_slot(field, source) + field->pitch);
        now.count += claim(unreached.bits, entry, now.entries + now.count);
    }
    for (uint32_t distance = 0; ok && now.count > 0; distance++) {
        if (distance > flood->limit || flood_is_past(flood, distance))
            break;
        ok = reserve(&next.entries, &next.capacity, 4 * now.count, sizeof(uint64_t), error);
        next.count = ok ? advance(field, unreached.bits, now, next.entries, distance) : 0;
        struct front spent = now;
        now = next;
        next = spent;
    }
    free(now.entries);
    free(next.entries);
    grid_destroy(&unreached);
    return ok;
}
