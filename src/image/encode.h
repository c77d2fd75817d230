/* Writing pictures. Write errors are left in the stream for the caller to find. */
#ifndef CLEW_IMAGE_ENCODE_H
#define CLEW_IMAGE_ENCODE_H

#include <stdio.h>

#include "base/capture.h"
#include "image/image.h"

/* Works in the image's own memory, and leaves its pixels scrambled. */
bool encode_png(FILE *out, struct image *image, struct error *error);

/* The same. The caller destroys the capture, also after a failure. */
bool encode_png_to_memory(struct capture *png, struct image *image, struct error *error);

/* Frames of one size, of depth 8 and with at most 255 colours. The last is held for a moment. */
bool encode_gif(FILE *out, const struct image *frames, size_t count, struct error *error);

#endif
