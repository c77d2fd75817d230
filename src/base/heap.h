/* A binary heap that gives the least key first, and of equal keys the least item. */
#ifndef CLEW_BASE_HEAP_H
#define CLEW_BASE_HEAP_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct heap_entry {
    uint64_t key, item;
};

/* Starts zeroed. Setting `count` to 0 empties it and keeps the room. */
struct heap {
    struct heap_entry *entries;
    size_t count, capacity;
};

bool heap_push(struct heap *heap, uint64_t key, uint64_t item, struct error *error);
/* The heap must not be empty. */
struct heap_entry heap_pop(struct heap *heap);
void heap_destroy(struct heap *heap);

#endif
