/* Dijkstra's method on windows of 16x16 nodes rather than on nodes.
 *
 * Neighbouring windows share a row or a column, so every move lies within one of them. A window
 * leaves the heap by the least distance that has changed on its edge, is settled as a whole (see
 * relax.c), and wakes the neighbours whose shared nodes it has lowered.
 *
 * The order affects only the work, never the result. So on a large map one row of windows is made
 * a seam, and the parts above and below it, which share no node, take turns with it side by side.
 */
#include "search/dijkstra_blocks.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "search/relax.h"

enum {
    STRIDE = FIELD_WINDOW - 1,
    DEAREST_MOVE = 1 << 24, /* With more, a narrow field would overflow within a window or so. */
    WORTH_A_THREAD = 48,    /* Windows in each part's heap. */
    VISITS_PER_ENTRY = 4,   /* In a turn. More would run far ahead of the seam, and be undone. */
    CACHE_LINE = 64,
};

enum { SEAM = 2, PARTS };

struct part {
    _Alignas(CACHE_LINE) struct heap heap;
    struct heap leaving; /* The windows of other parts that are to be woken after this turn. */
    struct error error;
    bool failed, overflowed;
};

struct windows {
    struct part parts[PARTS];
    struct flood *flood;
    relaxer *relax;
    int across, down, seam;
    uint32_t *keys;    /* What each is in a heap for; NARROW_FAR or more if it is not. */
    uint64_t furthest; /* No greater key matters. */
};

static uint64_t dearest_move(const struct move_costs *move_costs)
{
    return (uint64_t)move_costs->most *
           (move_costs->diagonal ? move_costs->diagonal : move_costs->straight);
}

bool windows_suit(const struct flood *flood)
{
    const struct field *field = flood->field;
    const struct grid *grid = field->grid;
    return field->narrow && grid->step == 1 && grid->width >= FIELD_WINDOW &&
           grid->height >= FIELD_WINDOW && flood->limit == UNREACHED &&
           dearest_move(&field->move_costs) <= DEAREST_MOVE;
}

static struct part *part_of(struct windows *windows, struct point window)
{
    return &windows->parts[window.y == windows->seam ? SEAM : window.y > windows->seam];
}

static uint32_t *key_of(const struct windows *windows, struct point window)
{
    return &windows->keys[(size_t)window.y * (size_t)windows->across + (size_t)window.x];
}

/* `waker` is the part whose turn it is; or NULL between turns. */
static bool wake(struct windows *windows, struct part *waker, struct point window, uint32_t key,
                 struct error *error)
{
    if (key >= NARROW_FAR || window.x < 0 || window.y < 0 || window.x >= windows->across ||
        window.y >= windows->down)
        return true;
    struct part *owner = part_of(windows, window);
    if (waker && waker != owner)
        return heap_push(&waker->leaving, key, point_pack(window), error);
    if (key >= *key_of(windows, window))
        return true;
    *key_of(windows, window) = key;
    return heap_push(&owner->heap, key, point_pack(window), error);
}

static bool wake_sources(struct windows *windows, struct error *error)
{
    struct flood *flood = windows->flood;
    for (size_t i = 0; i < flood->sources.count; i++) {
        struct point source = flood->sources.items[i];
        field_set(flood->field, source, 0);
        for (int corner = 0; corner < 4; corner++) {
            struct point window = {(source.x - corner % 2) / STRIDE,
                                   (source.y - corner / 2) / STRIDE};
            if (!wake(windows, NULL, window, 0, error))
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

static bool has_work(const struct windows *windows, const struct part *part)
{
    return part->heap.count > 0 && part->heap.entries->key <= windows->furthest && !part->failed &&
           !part->overflowed;
}

static void visit_next(struct windows *windows, struct part *part)
{
    struct field *field = windows->flood->field;
    struct heap_entry entry = heap_pop(&part->heap);
    struct point window = point_unpack(entry.item);
    if (entry.key != *key_of(windows, window))
        return;
    *key_of(windows, window) = NARROW_FAR;
    if (part->heap.count > 0)
        fetch_ahead(field, point_unpack(part->heap.entries->item));
    struct gains gains;
    windows->relax(field, (struct point){window.x * STRIDE, window.y * STRIDE}, &gains);
    part->overflowed = gains.highest + dearest_move(&field->move_costs) >= NARROW_FAR;
    for (int direction = 0; direction < field->moves; direction++)
        part->failed |= !wake(windows, part, point_moved(window, direction, 1),
                              gains.least[direction], &part->error);
}

static void take_turn(void *context, size_t number, int worker)
{
    struct windows *windows = context;
    struct part *part = &windows->parts[number];
    (void)worker;
    for (size_t visits = VISITS_PER_ENTRY * part->heap.count; visits > 0 && has_work(windows, part);
         visits--)
        visit_next(windows, part);
}

/* Passes on what the parts have for one another, and says whether any has work left. */
static bool confer(struct windows *windows, bool *ok, struct error *error)
{
    struct flood *flood = windows->flood;
    bool any = false;
    windows->furthest = flood->until ? field_get(flood->field, *flood->until) : UNREACHED;
    for (struct part *part = windows->parts; *ok && part < windows->parts + PARTS; part++) {
        flood->overflowed |= part->overflowed;
        *ok = !part->failed || fail(error, "%s", part->error.message);
        while (*ok && part->leaving.count > 0) {
            struct heap_entry entry = part->leaving.entries[--part->leaving.count];
            *ok = wake(windows, NULL, point_unpack(entry.item), (uint32_t)entry.key, error);
        }
    }
    for (int part = 0; part < PARTS; part++)
        any |= has_work(windows, &windows->parts[part]);
    return any && *ok && !flood->overflowed;
}

bool windows_flood(struct flood *flood, struct error *error)
{
    const struct grid *grid = flood->field->grid;
    struct windows windows = {.flood = flood,
                              .relax = relax_portable,
                              .across = (grid->width - 2) / STRIDE + 1,
                              .down = (grid->height - 2) / STRIDE + 1};
    windows.seam = flood->threads > 1 ? windows.down / 2 : windows.down;
#ifdef HAVE_AVX2
    windows.relax = cpu_has_avx2() ? relax_avx2 : relax_portable;
#endif
    size_t count = (size_t)windows.across * (size_t)windows.down;
    if (!(windows.keys = allocate_raw(count, sizeof *windows.keys, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        windows.keys[i] = NARROW_FAR;
    bool ok = wake_sources(&windows, error);
    while (confer(&windows, &ok, error)) {
        bool both_busy = windows.parts[0].heap.count >= WORTH_A_THREAD &&
                         windows.parts[1].heap.count >= WORTH_A_THREAD;
        take_turn(&windows, SEAM, 0);
        if (confer(&windows, &ok, error))
            parallel_for(both_busy ? 2 : 1, SEAM, take_turn, &windows);
    }
    for (int part = 0; part < PARTS; part++) {
        heap_destroy(&windows.parts[part].heap);
        heap_destroy(&windows.parts[part].leaving);
    }
    free(windows.keys);
    return ok;
}
