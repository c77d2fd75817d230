/* Reading the chunks of a PNG directly. libpng must have accepted the header of the file. */
#ifndef CLEW_IMAGE_DECODE_PNG_CHUNKS_H
#define CLEW_IMAGE_DECODE_PNG_CHUNKS_H

#include "base/bytes.h"
#include "image/image.h"

/* The data of the first chunk of that type; empty if there is none. */
struct bytes png_find_chunk(struct bytes file, const char *type);

struct png_rows {
    uint8_t *bytes;
    size_t size, stride, count; /* The stride is more than the size of a row. */
    size_t pixel_bytes;         /* 3 or 4; or 1 for a byte or less. */
};

/* A fast path for a PNG that is not interlaced. libdeflate decompresses it in one call, much faster
 * than zlib does under libpng. Returns false without libdeflate, or on any problem; libpng then
 * reads the rows, and reports the error. */
bool png_inflate_rows(struct bytes file, struct png_rows rows);

#endif
