/* Memory for many small things that are all released together. */
#ifndef CLEW_BASE_ARENA_H
#define CLEW_BASE_ARENA_H

#include "base/memory.h"

/* Starts zeroed. */
struct arena {
    struct arena_block *last;
};

/* Zeroed room for `count` items, or NULL and an error. */
void *arena_allocate(struct arena *arena, size_t count, size_t size, struct error *error);

/* A copy of `length` bytes with a NUL after them, or NULL and an error. */
char *arena_copy(struct arena *arena, const char *text, size_t length, struct error *error);

void arena_destroy(struct arena *arena);

#endif
