/* A palette that grows as colours are added, and finds each again quickly. */
#ifndef CLEW_IMAGE_PALETTE_H
#define CLEW_IMAGE_PALETTE_H

#include "image/image.h"

enum { PALETTE_FULL = -1, PALETTE_HASH_BITS = 10 };

/* Empty when zeroed. */
struct palette {
    int count;
    uint32_t colours[PALETTE_SIZE];
    uint16_t buckets[1 << PALETTE_HASH_BITS]; /* A hash table of indexes plus one. */
};

/* The index of a colour, which is added if it is new; or PALETTE_FULL. */
static inline int palette_index(struct palette *palette, uint32_t colour)
{
    uint32_t bucket = colour * 0x9e3779b1U >> (32 - PALETTE_HASH_BITS);
    for (; palette->buckets[bucket]; bucket = (bucket + 1) % (1U << PALETTE_HASH_BITS)) {
        if (palette->colours[palette->buckets[bucket] - 1] == colour)
            return palette->buckets[bucket] - 1;
    }
    if (palette->count == PALETTE_SIZE)
        return PALETTE_FULL;
    palette->colours[palette->count++] = colour;
    palette->buckets[bucket] = (uint16_t)palette->count;
    return palette->count - 1;
}

#endif
