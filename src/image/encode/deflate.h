/* The zlib stream of a PNG, as its IDAT chunks. */
#ifndef CLEW_IMAGE_ENCODE_DEFLATE_H
#define CLEW_IMAGE_ENCODE_DEFLATE_H

#include <stdio.h>

#include "base/bytes.h"

static inline void png_store_number(uint8_t bytes[4], uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

void png_write_chunk(FILE *out, const char *type, const uint8_t *data, size_t size);

/* The bytes that are written do not depend on the number of threads. */
bool png_write_pixel_chunks(FILE *out, struct bytes rows, int threads, struct error *error);

#endif
