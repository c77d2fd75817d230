#include "search/radix_heap.h"

/* Spreads the first bucket that has entries over those below it. */
static bool refill(struct radix_heap *heap, struct error *error)
{
    struct heap *bucket = heap->buckets;
    while (bucket->count == 0)
        bucket++;
    size_t count = bucket->count;
    heap->last = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        if (bucket->entries[i].key < heap->last)
            heap->last = bucket->entries[i].key;
    bucket->count = 0;
    heap->count -= count;
    for (size_t i = 0; i < count; i++)
        if (!radix_heap_push(heap, bucket->entries[i], error))
            return false;
    return true;
}

bool radix_heap_pop(struct radix_heap *heap, struct heap_entry *least, struct error *error)
{
    struct heap *equal = heap->buckets;
    if (equal->count == 0 && !refill(heap, error))
        return false;
    *least = equal->entries[--equal->count];
    heap->count--;
    return true;
}

void radix_heap_clear(struct radix_heap *heap)
{
    for (size_t i = 0; i < COUNT_OF(heap->buckets); i++)
        heap->buckets[i].count = 0;
    heap->last = heap->count = 0;
}

void radix_heap_destroy(struct radix_heap *heap)
{
    for (size_t i = 0; i < COUNT_OF(heap->buckets); i++)
        heap_destroy(&heap->buckets[i]);
    *heap = (struct radix_heap){0};
}
