/* Dijkstra's method on windows of 16x16 nodes rather than on nodes.
 *
 * Neighbouring windows share a row or a column, so every move lies within one of them. A window
 * leaves the heap by the least distance that has changed on its edge, is settled as a whole (see
 * relax.c), and wakes the neighbours whose shared nodes it has lowered. */
#include "search/windows.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "search/relax.h"

enum {
    STRIDE = FIELD_WINDOW - 1,
    DEAREST_MOVE = 1 << 24, /* With more, a narrow field would overflow within a window or so. */
};

struct windows {
    struct flood *flood;
    int across, down;
    uint32_t *keys; /* What each is in the heap for; NARROW_FAR or more if it is not. */
    struct heap heap;
};

static uint64_t dearest_move(const struct tariff *tariff)
{
    return (uint64_t)tariff->most * (tariff->diagonal ? tariff->diagonal : tariff->straight);
}

bool windows_suit(const struct flood *flood)
{
    const struct field *field = flood->field;
    const struct grid *grid = field->grid;
    return field->narrow && grid->step == 1 && grid->width >= FIELD_WINDOW &&
           grid->height >= FIELD_WINDOW && flood->limit == UNREACHED &&
           dearest_move(&field->tariff) <= DEAREST_MOVE;
}

static bool wake(struct windows *windows, struct point window, uint32_t key, struct error *error)
{
    if (window.x < 0 || window.y < 0 || window.x >= windows->across || window.y >= windows->down)
        return true;
    uint32_t *old = &windows->keys[(size_t)window.y * (size_t)windows->across + (size_t)window.x];
    if (key >= *old)
        return true;
    *old = key;
    return heap_push(&windows->heap, key, point_pack(window), error);
}

static bool wake_sources(struct windows *windows, struct error *error)
{
    struct flood *flood = windows->flood;
    for (size_t i = 0; i < flood->sources.count; i++) {
        struct point source = flood->sources.items[i];
        field_set(flood->field, source, 0);
        for (int corner = 0; corner < 4; corner++) {
            struct point window = {(source.x - corner % 2) / STRIDE, (source.y - corner / 2) / STRIDE};
            if (!wake(windows, window, 0, error))
                return false;
        }
    }
    return true;
}

/* The window that is likely to be next comes from memory while this one is settled. */
static void fetch_ahead(const struct field *field, struct point window)
{
    const struct grid *grid = field->grid;
    struct point corner = {window.x * STRIDE, window.y * STRIDE};
    for (; corner.y < min_int((window.y + 1) * STRIDE + 1, grid->height); corner.y++) {
        __builtin_prefetch(field->narrow + field_slot(field, corner));
        __builtin_prefetch(field->narrow + field_slot(field, corner) + STRIDE);
        if (grid->terrain)
            __builtin_prefetch(grid->terrain->kind + grid_node_number(grid, corner));
    }
}

static bool spread(struct windows *windows, struct error *error)
{
    struct flood *flood = windows->flood;
    relaxer *relax = relax_portable;
#ifdef HAVE_AVX2
    relax = cpu_has_avx2() ? relax_avx2 : relax;
#endif
    uint32_t highest_safe = NARROW_FAR - 1 - (uint32_t)dearest_move(&flood->field->tariff);
    while (windows->heap.count > 0 && !flood->overflowed) {
        struct heap_entry entry = heap_pop(&windows->heap);
        struct point window = point_unpack(entry.item);
        uint32_t *key =
            &windows->keys[(size_t)window.y * (size_t)windows->across + (size_t)window.x];
        if (entry.key != *key)
            continue;
        if (flood_is_past(flood, entry.key))
            break;
        *key = NARROW_FAR;
        if (windows->heap.count > 0)
            fetch_ahead(flood->field, point_unpack(windows->heap.entries->item));
        struct gains gains;
        relax(flood->field, (struct point){window.x * STRIDE, window.y * STRIDE}, &gains);
        flood->overflowed = gains.highest > highest_safe;
        for (int direction = 0; direction < flood->field->moves; direction++)
            if (!wake(windows, point_moved(window, direction, 1), gains.least[direction], error))
                return false;
    }
    return true;
}

bool windows_flood(struct flood *flood, struct error *error)
{
    const struct grid *grid = flood->field->grid;
    struct windows windows = {.flood = flood,
                              .across = (grid->width - 2) / STRIDE + 1,
                              .down = (grid->height - 2) / STRIDE + 1};
    size_t count = (size_t)windows.across * (size_t)windows.down;
    if (!(windows.keys = allocate_raw(count, sizeof *windows.keys, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        windows.keys[i] = NARROW_FAR;
    bool ok = wake_sources(&windows, error) && spread(&windows, error);
    heap_destroy(&windows.heap);
    free(windows.keys);
    return ok;
}
