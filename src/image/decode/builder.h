/* Builds an image from the pixels of any decoder. It holds what decoders have in common: the
 * limits, the choice of depth, and transparency. */
#ifndef CLEW_IMAGE_DECODE_BUILDER_H
#define CLEW_IMAGE_DECODE_BUILDER_H

#include "image/decode/decoding.h"
#include "image/image.h"

enum { RGB_BYTES = 3, RGBA_BYTES = 4 };

struct image_builder {
    /* Set by the caller of a decoder. */
    const char *format; /* Its name, for messages. */
    const struct decoding *decoding;
    uint32_t background; /* What shows through transparent pixels. */
    struct error *error;
    bool is_upright; /* The EXIF orientation has been applied already. */

    struct image image;
    uint64_t clear, light, dark; /* Pixels of each kind, in a picture that has alpha. */

    /* While colours come in by rows. */
    int rows;
    uint8_t *samples; /* Room for a row at RGBA_BYTES a pixel, for the decoder to use. */
    uint8_t *indexes;
    struct palette palette;
};

/* Refuses a size that is over the limit, or over `max_pixels`, the most that the file's bytes
 * could hold. Comes before anything is allocated. */
bool builder_check_size(struct image_builder *builder, uint64_t width, uint64_t height,
                        uint64_t max_pixels);

/* A decoder of indexes creates the image, fills it, and then gives its colours and, unless NULL,
 * their alphas. An index beyond them is an error. */
bool builder_set_palette(struct image_builder *builder, const uint32_t *colours,
                         const uint8_t *alphas, int count);
/* The same for `count` even greys from black to white. */
bool builder_set_greys(struct image_builder *builder, const uint8_t *alphas, int count);

/* A decoder of colours gives rows from the top down, at RGB_BYTES or RGBA_BYTES a pixel, and may
 * find them overwritten. The image starts at depth 1 and deepens only as new colours appear. */
bool builder_begin_rows(struct image_builder *builder, int width, int height);
bool builder_add_row(struct image_builder *builder, uint8_t *row, int pixel_bytes);
/* Where to make the next row at RGB_BYTES a pixel, so that it need not be copied. */
uint8_t *builder_next_row(const struct image_builder *builder);
/* Adds the last row again. It had no alpha. */
void builder_repeat_row(struct image_builder *builder);

/* Whether the picture is a light drawing on transparency, which white would hide. */
bool builder_needs_dark_background(const struct image_builder *builder);

/* These set the error, and return false. */
bool builder_fail_truncated(struct image_builder *builder);
bool builder_fail_damaged(struct image_builder *builder, const char *detail);

void builder_destroy(struct image_builder *builder);

#endif
