/* Dijkstra's method on blocks of 16x16 nodes rather than on nodes.
 *
 * Neighbouring blocks share a row or a column, so every move lies within one of them. A block
 * leaves the heap by the least distance that has changed on its edge, is settled as a whole (see
 * relax.c), and wakes the neighbours whose shared nodes it has lowered.
 *
 * The order affects only the work, never the result. So on a large map one row of blocks is made
 * a seam, and the parts above and below it, which share no node, take turns with it side by side.
 */
#include "search/plain/dijkstra_blocks.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "search/plain/relax.h"

enum {
    STRIDE = FIELD_BLOCK - 1,
    /* With more, a narrow field would overflow within a block or so. */
    MAX_MOVE_DISTANCE = 1 << 24,
    WORTH_A_THREAD = 48,  /* Blocks in each part's heap. */
    VISITS_PER_ENTRY = 4, /* In a turn. More would run far ahead of the seam, and be undone. */
    CACHE_LINE = 64,
};

enum { SEAM = 2, PARTS };

struct part {
    _Alignas(CACHE_LINE) struct heap heap;
    struct heap leaving; /* The blocks of other parts that are to be woken after this turn. */
    struct error error;
    bool failed, overflowed;
};

struct block_search {
    struct part parts[PARTS];
    struct flood *flood;
    relaxer *relax;
    int across, down, seam;
    uint32_t *keys;    /* What each is in a heap for; NARROW_FAR or more if it is not. */
    uint64_t furthest; /* No greater key matters. */
};

bool dijkstra_blocks_suits(const struct flood *flood)
{
    const struct field *field = flood->field;
    const struct grid *grid = field->grid;
    if (!field->narrow || grid->step != 1 || flood->limit != UNREACHED)
        return false;
    bool holds_a_block = grid->width >= FIELD_BLOCK && grid->height >= FIELD_BLOCK;
    return holds_a_block && costliest_move(&field->move_costs) <= MAX_MOVE_DISTANCE;
}

static struct part *part_of(struct block_search *search, struct point block)
{
    return &search->parts[block.y == search->seam ? SEAM : block.y > search->seam];
}

static uint32_t *key_of(const struct block_search *search, struct point block)
{
    return &search->keys[(size_t)block.y * (size_t)search->across + (size_t)block.x];
}

/* `waker` is the part whose turn it is; or NULL between turns. */
static bool wake(struct block_search *search, struct part *waker, struct point block, uint32_t key,
                 struct error *error)
{
    struct rectangle all = {0, 0, search->across, search->down};
    if (key >= NARROW_FAR || !rectangle_holds(all, block))
        return true;
    struct part *owner = part_of(search, block);
    if (waker && waker != owner)
        return heap_push(&waker->leaving, key, point_pack(block), error);
    if (key >= *key_of(search, block))
        return true;
    *key_of(search, block) = key;
    return heap_push(&owner->heap, key, point_pack(block), error);
}

static bool wake_sources(struct block_search *search, struct error *error)
{
    struct flood *flood = search->flood;
    for (size_t i = 0; i < flood->sources.count; i++) {
        struct point source = flood->sources.items[i];
        field_set(flood->field, source, 0);
        for (int corner = 0; corner < 4; corner++) {
            struct point block = {(source.x - corner % 2) / STRIDE,
                                  (source.y - corner / 2) / STRIDE};
            if (!wake(search, NULL, block, 0, error))
                return false;
        }
    }
    return true;
}

/* The block that is likely to be next comes from memory while this one is settled. */
static void prefetch_block(const struct field *field, struct point block)
{
    const struct grid *grid = field->grid;
    struct point corner = {block.x * STRIDE, block.y * STRIDE};
    for (; corner.y < min_int((block.y + 1) * STRIDE + 1, grid->height); corner.y++) {
        __builtin_prefetch(field->narrow + field_slot(field, corner));
        __builtin_prefetch(field->narrow + field_slot(field, corner) + STRIDE);
        if (!grid->terrain)
            continue;
        size_t first = grid_cell_number(grid, corner);
        if (grid->terrain->weights) {
            __builtin_prefetch(grid->terrain->weights + first);
            __builtin_prefetch(grid->terrain->weights + first +
                               min_int(STRIDE, grid->width - corner.x));
        } else {
            __builtin_prefetch(grid->terrain->kind + first);
        }
    }
}

static bool has_work(const struct block_search *search, const struct part *part)
{
    if (part->failed || part->overflowed || part->heap.count == 0)
        return false;
    return part->heap.entries->key <= search->furthest;
}

static void visit_next(struct block_search *search, struct part *part)
{
    struct field *field = search->flood->field;
    struct heap_entry entry = heap_pop(&part->heap);
    struct point block = point_unpack(entry.item);
    if (entry.key != *key_of(search, block))
        return;
    *key_of(search, block) = NARROW_FAR;
    if (part->heap.count > 0)
        prefetch_block(field, point_unpack(part->heap.entries->item));
    struct gains gains;
    search->relax(field, (struct point){block.x * STRIDE, block.y * STRIDE}, &gains);
    part->overflowed = gains.highest + costliest_move(&field->move_costs) >= NARROW_FAR;
    for (int direction = 0; direction < field->moves; direction++)
        part->failed |= !wake(search, part, point_moved(block, direction, 1),
                              gains.least[direction], &part->error);
}

static void run_part(void *context, size_t number, int worker)
{
    struct block_search *search = context;
    struct part *part = &search->parts[number];
    (void)worker;
    for (size_t visits = VISITS_PER_ENTRY * part->heap.count; visits > 0 && has_work(search, part);
         visits--)
        visit_next(search, part);
}

/* Passes on what the parts have for one another, and says whether any has work left. */
static bool exchange(struct block_search *search, bool *ok, struct error *error)
{
    struct flood *flood = search->flood;
    bool any = false;
    search->furthest = flood->until ? field_get(flood->field, *flood->until) : UNREACHED;
    for (struct part *part = search->parts; *ok && part < search->parts + PARTS; part++) {
        flood->overflowed |= part->overflowed;
        *ok = !part->failed || fail(error, "%s", part->error.message);
        while (*ok && part->leaving.count > 0) {
            struct heap_entry entry = part->leaving.entries[--part->leaving.count];
            *ok = wake(search, NULL, point_unpack(entry.item), (uint32_t)entry.key, error);
        }
    }
    for (int part = 0; part < PARTS; part++)
        any |= has_work(search, &search->parts[part]);
    return any && *ok && !flood->overflowed;
}

bool dijkstra_blocks_flood(struct flood *flood, struct error *error)
{
    const struct grid *grid = flood->field->grid;
    struct block_search search = {.flood = flood,
                                  .relax = relax_portable,
                                  .across = (grid->width - 2) / STRIDE + 1,
                                  .down = (grid->height - 2) / STRIDE + 1};
    search.seam = flood->threads > 1 ? search.down / 2 : search.down;
#ifdef HAVE_AVX2
    search.relax = cpu_has_avx2() ? relax_avx2 : relax_portable;
#endif
    size_t count = (size_t)search.across * (size_t)search.down;
    if (!(search.keys = allocate_raw(count, sizeof *search.keys, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        search.keys[i] = NARROW_FAR;
    bool ok = wake_sources(&search, error);
    while (exchange(&search, &ok, error)) {
        bool both_busy = search.parts[0].heap.count >= WORTH_A_THREAD &&
                         search.parts[1].heap.count >= WORTH_A_THREAD;
        run_part(&search, SEAM, 0);
        if (exchange(&search, &ok, error))
            parallel_for(both_busy ? 2 : 1, SEAM, run_part, &search);
    }
    for (int part = 0; part < PARTS; part++) {
        heap_destroy(&search.parts[part].heap);
        heap_destroy(&search.parts[part].leaving);
    }
    free(search.keys);
    return ok;
}
