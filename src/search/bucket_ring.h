/* Keeps the heap of Dijkstra's method small. Entries that are not due soon wait, unsorted, in a
 * ring of buckets, each for a range of keys, and a bucket joins the heap when its turn comes. The
 * entries leave in the same order as from the heap alone. */
#ifndef CLEW_SEARCH_BUCKET_RING_H
#define CLEW_SEARCH_BUCKET_RING_H

#include "base/heap.h"

struct bucket_ring {
    struct heap *buckets; /* Used as plain lists. NULL until the heap has grown large. */
    int shift;            /* A key's bucket is key >> shift. */
    uint64_t next;        /* The first bucket that has not joined the heap. */
    size_t count;
};

/* No key may exceed the last that left the heap by more than `greatest_step`. */
struct bucket_ring bucket_ring_for(uint64_t greatest_step);
void bucket_ring_destroy(struct bucket_ring *ring);

/* Adds an entry to the ring or to the heap. */
bool bucket_ring_push(struct bucket_ring *ring, struct heap *heap, struct heap_entry entry,
                      struct error *error);

/* Comes before each pop, and makes sure that the least entry of all is in the heap. */
bool bucket_ring_refill(struct bucket_ring *ring, struct heap *heap, struct error *error);

#endif
