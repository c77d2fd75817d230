/* A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan). It is faster than a binary heap, but no key
 * may be less than the last that left it. Of equal keys the newest tends to leave first. */
#ifndef CLEW_SEARCH_RADIX_HEAP_H
#define CLEW_SEARCH_RADIX_HEAP_H

#include "base/heap.h"
#include "base/memory.h"
#include "base/numbers.h"

/* Starts zeroed. */
struct radix_heap {
    /* Plain lists, by the highest bit in which a key differs from `last`; in 0 if it is equal. */
    struct heap buckets[65];
    uint64_t last;
    size_t count;
};

static inline bool radix_heap_push(struct radix_heap *heap, struct heap_entry entry,
                                   struct error *error)
{
    uint64_t difference = entry.key ^ heap->last;
    struct heap *bucket = &heap->buckets[difference ? highest_bit(difference) + 1 : 0];
    if (bucket->count == bucket->capacity &&
        !reserve(&bucket->entries, &bucket->capacity, bucket->count + 1, sizeof entry, error))
        return false;
    bucket->entries[bucket->count++] = entry;
    heap->count++;
    return true;
}

/* The heap must not be empty. */
bool radix_heap_pop(struct radix_heap *heap, struct heap_entry *least, struct error *error);
void radix_heap_clear(struct radix_heap *heap);
void radix_heap_destroy(struct radix_heap *heap);

#endif
