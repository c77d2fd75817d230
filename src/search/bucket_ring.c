#include "search/bucket_ring.h"

#include "base/memory.h"

enum {
    BUCKETS = 4096, /* The front on a large map then has a few entries in each. */
    /* With fewer entries the heap is fast, and most buckets would be looked at in vain. */
    MIN_ENTRIES = 256,
};

struct bucket_ring bucket_ring_for(uint64_t greatest_step)
{
    struct bucket_ring ring = {0};
    while (greatest_step >> ring.shift >= BUCKETS - 1)
        ring.shift++;
    return ring;
}

void bucket_ring_destroy(struct bucket_ring *ring)
{
    for (int i = 0; ring->buckets && i < BUCKETS; i++)
        heap_destroy(&ring->buckets[i]);
    free(ring->buckets);
    *ring = (struct bucket_ring){0};
}

bool bucket_ring_push(struct bucket_ring *ring, struct heap *heap, struct heap_entry entry,
                      struct error *error)
{
    uint64_t number = entry.key >> ring->shift;
    if (number < ring->next || heap->count + ring->count < MIN_ENTRIES)
        return heap_push(heap, entry.key, entry.item, error);
    if (!ring->buckets && !(ring->buckets = allocate(BUCKETS, sizeof *ring->buckets, error)))
        return false;
    struct heap *bucket = &ring->buckets[number % BUCKETS];
    if (bucket->count == bucket->capacity &&
        !reserve(&bucket->entries, &bucket->capacity, bucket->count + 1, sizeof entry, error))
        return false;
    bucket->entries[bucket->count++] = entry;
    ring->count++;
    return true;
}

static bool holds_the_least(const struct bucket_ring *ring, const struct heap *heap)
{
    return heap->count > 0 && heap->entries->key >> ring->shift < ring->next;
}

bool bucket_ring_refill(struct bucket_ring *ring, struct heap *heap, struct error *error)
{
    while (ring->count > 0 && !holds_the_least(ring, heap)) {
        struct heap *bucket = &ring->buckets[ring->next++ % BUCKETS];
        for (size_t i = 0; i < bucket->count; i++)
            if (!heap_push(heap, bucket->entries[i].key, bucket->entries[i].item, error))
                return false;
        ring->count -= bucket->count;
        bucket->count = 0;
    }
    if (ring->count == 0 && heap->count > 0)
        ring->next = (heap->entries->key >> ring->shift) + 1;
    return true;
}
