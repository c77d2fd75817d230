/* Reading the chunks of a PNG directly. libpng must have accepted the header of the file. */
#ifndef CLEW_IMAGE_PNG_CHUNKS_H
#define CLEW_IMAGE_PNG_CHUNKS_H

#include "base/bytes.h"
#include "image/image.h"

/* The data of the first chunk of that type; empty if there is none. */
struct bytes png_find_chunk(struct bytes file, const char *type);

/* A fast path that fills `image` from a PNG that is not interlaced and has at most a byte a pixel.
 * libdeflate decompresses it in one call, much faster than zlib does under libpng. Returns false
 * without libdeflate, or on any problem; libpng then reads the rows, and reports the error. */
bool png_inflate_rows(struct bytes file, struct image *image);

#endif
