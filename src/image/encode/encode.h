/* Writing pictures. Write errors are left in the stream for the caller to find. */
#ifndef CLEW_IMAGE_ENCODE_ENCODE_H
#define CLEW_IMAGE_ENCODE_ENCODE_H

#include <stdio.h>

#include "base/capture.h"
#include "image/image.h"

/* Works in the image's own memory, and leaves its pixels scrambled. */
bool encode_png(FILE *out, struct image *image, int threads, struct error *error);

/* The same. The caller destroys the capture, also after a failure. */
bool encode_png_to_memory(struct capture *png, struct image *image, struct error *error);

enum { MAX_GIF_COLOURS = PALETTE_SIZE - 1 };

struct frames {
    int width, height;
    size_t count;
    /* Sets the palette and the pixels of an image of depth 8. Several threads may call it. */
    void (*paint)(const void *context, size_t index, struct image *frame);
    const void *context;
};

/* The last frame is held for a moment. */
bool encode_gif(FILE *out, const struct frames *frames, int threads, struct error *error);

#endif
