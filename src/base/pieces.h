/* Output that is made in pieces, by several threads, and written in order. */
#ifndef CLEW_BASE_PIECES_H
#define CLEW_BASE_PIECES_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

#define PIECE_FAILED SIZE_MAX

struct pieces {
    size_t count;
    size_t most_bytes;    /* Of one piece. */
    size_t scratch_bytes; /* Each thread has so many for its own use. They start zeroed. */
    /* Returns the size of the piece; or PIECE_FAILED if memory ran out. */
    size_t (*make)(const void *context, size_t index, void *scratch, uint8_t *piece);
    void (*clean)(void *scratch); /* Called for each thread's scratch at the end; or NULL. */
    const void *context;
};

/* Holds only a few pieces at a time. Write errors are left in the stream. */
bool pieces_write(FILE *out, const struct pieces *pieces, int threads, struct error *error);

#endif
