/* Allocation with checked sizes. All of it is released with free(). */
#ifndef CLEW_BASE_MEMORY_H
#define CLEW_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* Past the last of `count` items. An empty list may be NULL, and C11 forbids NULL + 0. */
#define END_OF(items, count) ((count) > 0 ? (items) + (count) : (items))

/* Asks the allocator to use freed blocks again, which spares the page faults of new ones. It holds
 * for the whole process. */
void keep_freed_memory(void);

/* Zeroed room for `count` items, even none, or NULL and an error. Large blocks get huge pages
 * where the system has them. */
void *allocate(size_t count, size_t size, struct error *error);

/* The same, but not zeroed: for a block that is about to be filled. */
void *allocate_raw(size_t count, size_t size, struct error *error);

/* Makes room for `needed` items in a growing array, whose pointer is at `items_address`.
 * On failure the array is left as it was. */
bool reserve(void *items_address, size_t *capacity, size_t needed, size_t size,
             struct error *error);

/* Sets the error "out of memory", and returns false. */
bool out_of_memory(struct error *error);
bool is_out_of_memory(const struct error *error);

/* Refuses a map of more than `max_cells` cells. Readers call it before they allocate. */
bool check_map_size(uint64_t width, uint64_t height, uint64_t max_cells, struct error *error);

/* Refuses a map that is vast beside the number of tiles, objects or points that its file lists. A
 * few bytes could otherwise ask for seconds of work. */
bool check_sparse_size(uint64_t width, uint64_t height, uint64_t items, struct error *error);

#endif
