/* Writing pictures. Write errors are left in the stream for the caller to find. */
#ifndef CLEW_IMAGE_ENCODE_H
#define CLEW_IMAGE_ENCODE_H

#include <stdio.h>

#include "image/image.h"

/* Works in the image's own memory, and leaves its pixels scrambled. */
bool encode_png(FILE *out, struct image *image, struct error *error);

/* Creates an 8-bit copy with at most 255 colours, dropping low bits until they fit. */
bool image_reduce_colours(struct image *reduced, const struct image *image, struct error *error);

/* Frames of one size, each from image_reduce_colours(). The last is held for a moment. */
bool encode_gif(FILE *out, const struct image *frames, size_t count, struct error *error);

#endif
