#include "base/arena.h"

#include <string.h>

enum { BLOCK_UNITS = 2048 }; /* A small level fits in one or two blocks. */

union arena_unit {
    void *pointer;
    double number;
    uint64_t word;
};

struct arena_block {
    struct arena_block *previous;
    size_t used, capacity;
    union arena_unit units[];
};

void *arena_allocate(struct arena *arena, size_t count, size_t size, struct error *error)
{
    if (count > SIZE_MAX / 2 / size) {
        out_of_memory(error);
        return NULL;
    }
    size_t units = (count * size + sizeof(union arena_unit) - 1) / sizeof(union arena_unit);
    struct arena_block *block = arena->last;
    if (!block || units > block->capacity - block->used) {
        size_t capacity = units > BLOCK_UNITS ? units : BLOCK_UNITS;
        block = allocate(1, sizeof *block + capacity * sizeof *block->units, error);
        if (!block)
            return NULL;
        block->previous = arena->last;
        block->capacity = capacity;
        arena->last = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

char *arena_copy(struct arena *arena, const char *text, size_t length, struct error *error)
{
    char *copy = arena_allocate(arena, length + 1, 1, error);
    return copy ? memcpy(copy, text, length) : NULL;
}

void arena_destroy(struct arena *arena)
{
    while (arena->last) {
        struct arena_block *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
}
