/* A palette that grows as colours are met, and finds each again quickly. */
#ifndef CLEW_IMAGE_PALETTE_H
#define CLEW_IMAGE_PALETTE_H

#include "image/image.h"

enum { PALETTE_FULL = -1, PALETTE_SLOT_BITS = 10 };

/* Empty when zeroed. */
struct palette {
    int count;
    uint32_t colours[PALETTE_SIZE];
    uint16_t slots[1 << PALETTE_SLOT_BITS]; /* A hash table of indexes plus one. */
};

/* The index of a colour, which is added if it is new; or PALETTE_FULL. */
static inline int palette_index(struct palette *palette, uint32_t colour)
{
    uint32_t slot = colour * 0x9e3779b1U >> (32 - PALETTE_SLOT_BITS);
    for (; palette->slots[slot]; slot = (slot + 1) % (1U << PALETTE_SLOT_BITS)) {
        if (palette->colours[palette->slots[slot] - 1] == colour)
            return palette->slots[slot] - 1;
    }
    if (palette->count == PALETTE_SIZE)
        return PALETTE_FULL;
    palette->colours[palette->count++] = colour;
    palette->slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

#endif
