/* Dial's queue of nodes, for keys that are small whole numbers. No key may be less than the last
 * that left, or DIAL_BUCKETS more. Of equal keys the newest leaves first. */
#ifndef CLEW_SEARCH_BUCKET_QUEUE_H
#define CLEW_SEARCH_BUCKET_QUEUE_H

#include "base/memory.h"
#include "grid/grid.h"

enum { DIAL_BUCKETS = 256 }; /* With more, a narrow passage would pass too many empty ones. */

/* Starts zeroed. */
struct bucket_queue {
    struct points buckets[DIAL_BUCKETS];
    uint64_t least;
    size_t count;
};

/* Adds the node if it is `wanted`. A branch on that would often be mispredicted. */
static inline bool bucket_queue_push(struct bucket_queue *queue, uint64_t key, struct point node,
                                     bool wanted, struct error *error)
{
    struct points *bucket = &queue->buckets[key % DIAL_BUCKETS];
    if (bucket->count == bucket->capacity &&
        !reserve(&bucket->items, &bucket->capacity, bucket->count + 1, sizeof node, error))
        return false;
    bucket->items[bucket->count] = node;
    bucket->count += wanted;
    queue->count += wanted;
    return true;
}

/* The queue must not be empty. The node's key is left in `least`. */
static inline struct point bucket_queue_pop(struct bucket_queue *queue)
{
    struct points *bucket;
    while ((bucket = &queue->buckets[queue->least % DIAL_BUCKETS])->count == 0)
        queue->least++;
    queue->count--;
    return bucket->items[--bucket->count];
}

static inline void bucket_queue_clear(struct bucket_queue *queue, uint64_t least)
{
    for (size_t i = 0; i < DIAL_BUCKETS; i++)
        queue->buckets[i].count = 0;
    queue->count = 0;
    queue->least = least;
}

static inline void bucket_queue_destroy(struct bucket_queue *queue)
{
    for (size_t i = 0; i < DIAL_BUCKETS; i++)
        free(queue->buckets[i].items);
}

#endif
