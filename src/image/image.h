/* Pixels in memory, as small as the picture allows. */
#ifndef CLEW_IMAGE_IMAGE_H
#define CLEW_IMAGE_IMAGE_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/numbers.h"

enum { PALETTE_SIZE = 256, DEPTH_RGB = 24 };

/* Always opaque. At depth 1, 2, 4 or 8 a pixel is an index into the palette, packed with the
 * leftmost in the high bits as in PNG; grey is a palette too. At DEPTH_RGB it is three bytes.
 * Decoders keep a file's low depth, and give a palette to any picture of few enough colours. */
struct image {
    int width, height;
    int depth;
    size_t stride;   /* Bytes from row to row: a multiple of 8, so whole words can be read. */
    uint8_t *pixels; /* What follows a row's last pixel is unspecified. */
    int colours;     /* Palette entries in use. Some may be on no pixel, and some may be equal. */
    uint32_t palette[PALETTE_SIZE]; /* 0xRRGGBB */
};

/* Every pixel starts as index 0, or black. */
bool image_create(struct image *image, int width, int height, int depth, struct error *error);
void image_destroy(struct image *image);

/* The least depth whose palette holds so many colours, or DEPTH_RGB. */
int image_depth_for(int colours);

/* Counts the indexes in some runs of an image that is not DEPTH_RGB. Starts zeroed. */
struct index_counter {
    /* Whole bytes. Four counters take turns, so that a run of one byte does not wait on its own. */
    uint64_t bytes[4][UINT8_MAX + 1];
    uint64_t pixels[PALETTE_SIZE]; /* At the ends of a run, in a part of a byte. */
};

/* Adds the pixels of row y from x up to `end`. */
void index_counter_add(struct index_counter *counter, const struct image *image, int x, int end,
                       int y);
void index_counter_total(const struct index_counter *counter, int depth,
                         uint64_t counts[PALETTE_SIZE]);

/* How many pixels have each index. Not for DEPTH_RGB. */
void image_count_indexes(const struct image *image, uint64_t counts[PALETTE_SIZE]);

/* Packs `count` indexes, a byte each, into a row of the given depth. */
void pack_indexes(uint8_t *row, int depth, const uint8_t *indexes, int count);

/* Rewrites rows of one image at a depth that is no lower: the same indexes, or their colours. */
struct widener {
    size_t in_size;    /* Bytes in a row of the image. */
    size_t piece_size; /* What one byte becomes. */
    uint8_t pieces[256][DEPTH_RGB];
};

void widener_init(struct widener *widener, const struct image *image, int depth);
void widen_row(const struct widener *widener, const uint8_t *row, uint8_t *wide);

/* The bytes that `width` pixels fill. */
static inline size_t row_size(int width, int depth)
{
    return ((size_t)width * (size_t)depth + 7) / 8;
}

static inline uint8_t *image_row(const struct image *image, int y)
{
    return image->pixels + (size_t)y * image->stride;
}

/* Not for DEPTH_RGB. */
static inline unsigned image_index(const struct image *image, int x, int y)
{
    size_t bit = (size_t)x * (size_t)image->depth;
    unsigned shift = 8U - (unsigned)image->depth - (unsigned)(bit % 8);
    return (unsigned)image_row(image, y)[bit / 8] >> shift & ((1U << image->depth) - 1);
}

static inline void image_set_index(struct image *image, int x, int y, unsigned index)
{
    size_t bit = (size_t)x * (size_t)image->depth;
    unsigned shift = 8U - (unsigned)image->depth - (unsigned)(bit % 8);
    uint8_t *byte = image_row(image, y) + bit / 8;
    *byte = (uint8_t)((*byte & ~(((1U << image->depth) - 1) << shift)) | index << shift);
}

static inline uint32_t image_colour(const struct image *image, int x, int y)
{
    if (image->depth != DEPTH_RGB)
        return image->palette[image_index(image, x, y)];
    const uint8_t *pixel = image_row(image, y) + 3 * (size_t)x;
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static inline struct rectangle image_area(const struct image *image)
{
    return (struct rectangle){0, 0, image->width, image->height};
}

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
