#include "base/heap.h"

#include "base/memory.h"

/* Without branches, since the processor could not predict them. */
static bool precedes(struct heap_entry a, struct heap_entry b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.item < b.item));
}

static void sift_up(struct heap_entry *entries, size_t hole, struct heap_entry entry)
{
    for (; hole > 0 && precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

bool heap_push(struct heap *heap, uint64_t key, uint64_t item, struct error *error)
{
    if (heap->count == heap->capacity &&
        !reserve(&heap->entries, &heap->capacity, heap->count + 1, sizeof *heap->entries, error))
        return false;
    sift_up(heap->entries, heap->count++, (struct heap_entry){key, item});
    return true;
}

/* The last entry nearly always belongs at the bottom, so the hole goes all the way down first. */
struct heap_entry heap_pop(struct heap *heap)
{
    struct heap_entry *entries = heap->entries, top = entries[0];
    size_t count = --heap->count, hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += precedes(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    sift_up(entries, hole, entries[count]);
    return top;
}

void heap_destroy(struct heap *heap)
{
    free(heap->entries);
    *heap = (struct heap){0};
}
