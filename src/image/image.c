#include "image/image.h"

#include <string.h>

#include "base/memory.h"
#include "image/colour.h"

bool image_create(struct image *image, int width, int height, int depth, struct error *error)
{
    /* Whole groups of eight pixels, so that any row can be widened into one of these; and a byte
     * more, so that rows can take PNG's filter byte in place. */
    size_t stride = (row_size(width, 1) * (size_t)depth + 8) / 8 * 8;
    *image = (struct image){.width = width, .height = height, .depth = depth, .stride = stride};
    image->pixels = allocate((size_t)height, stride, error);
    return image->pixels != NULL;
}

void image_destroy(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}

int image_depth_for(int colours)
{
    int depth = 1;
    while (depth <= 8 && colours > 1 << depth)
        depth *= 2;
    return depth <= 8 ? depth : DEPTH_RGB;
}

static unsigned index_in_byte(unsigned byte, int depth, int place)
{
    return byte >> (8 - depth * (place + 1)) & ((1U << depth) - 1);
}

void index_counter_add(struct index_counter *counter, const struct image *image, int x, int end,
                       int y)
{
    const uint8_t *row = image_row(image, y);
    int per_byte = 8 / image->depth, at = (x + per_byte - 1) / per_byte, end_byte = end / per_byte;
    for (; x < end && x < at * per_byte; x++)
        counter->pixels[image_index(image, x, y)]++;
    for (; at + 4 <= end_byte; at += 4)
        for (int turn = 0; turn < 4; turn++)
            counter->bytes[turn][row[at + turn]]++;
    for (; at < end_byte; at++)
        counter->bytes[0][row[at]]++;
    for (x = at * per_byte; x < end; x++)
        counter->pixels[image_index(image, x, y)]++;
}

void index_counter_total(const struct index_counter *counter, int depth,
                         uint64_t counts[PALETTE_SIZE])
{
    memcpy(counts, counter->pixels, sizeof counter->pixels);
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        uint64_t count = 0;
        for (int turn = 0; turn < 4; turn++)
            count += counter->bytes[turn][byte];
        for (int place = 0; count > 0 && place < 8 / depth; place++)
            counts[index_in_byte(byte, depth, place)] += count;
    }
}

void image_count_indexes(const struct image *image, uint64_t counts[PALETTE_SIZE])
{
    struct index_counter counter = {0};
    for (int y = 0; y < image->height; y++)
        index_counter_add(&counter, image, 0, image->width, y);
    index_counter_total(&counter, image->depth, counts);
}

/* Inlined with a constant depth, the inner loop unrolls. */
static inline void pack_whole_bytes(uint8_t *restrict row, int depth,
                                    const uint8_t *restrict indexes, int bytes)
{
    for (int at = 0; at < bytes; at++) {
        unsigned byte = 0;
        for (int i = 0; i < 8 / depth; i++)
            byte = byte << depth | *indexes++;
        row[at] = (uint8_t)byte;
    }
}

void pack_indexes(uint8_t *row, int depth, const uint8_t *indexes, int count)
{
    int bytes = (int)((int64_t)count * depth / 8), packed = bytes * (8 / depth);
    if (depth == 1)
        pack_whole_bytes(row, 1, indexes, bytes);
    else if (depth == 2)
        pack_whole_bytes(row, 2, indexes, bytes);
    else if (depth == 4)
        pack_whole_bytes(row, 4, indexes, bytes);
    else
        memcpy(row, indexes, (size_t)count);
    if (packed == count)
        return;
    uint8_t last[8] = {0};
    memcpy(last, indexes + packed, (size_t)(count - packed));
    pack_whole_bytes(row + bytes, depth, last, 1);
}

void widener_init(struct widener *widener, const struct image *image, int depth)
{
    widener->in_size = row_size(image->width, image->depth);
    widener->piece_size = (size_t)(depth / image->depth);

    int per_byte = 8 / image->depth;
    for (unsigned byte = 0; byte < 256 && depth != image->depth; byte++) {
        uint8_t indexes[8] = {0};
        for (int place = 0; place < per_byte; place++)
            indexes[place] = (uint8_t)index_in_byte(byte, image->depth, place);
        if (depth != DEPTH_RGB)
            pack_indexes(widener->pieces[byte], depth, indexes, per_byte);
        for (int place = 0; place < per_byte && depth == DEPTH_RGB; place++)
            colour_store(&widener->pieces[byte][3 * place], image->palette[indexes[place]]);
    }
}

/* Inlined with a constant size, the copy is a single move. */
static inline void copy_pieces(const struct widener *widener, const uint8_t *row, uint8_t *wide,
                               size_t size)
{
    for (size_t i = 0, count = widener->in_size; i < count; i++)
        memcpy(wide + i * size, widener->pieces[row[i]], size);
}

void widen_row(const struct widener *widener, const uint8_t *row, uint8_t *wide)
{
    switch (widener->piece_size) {
    case 1:
        memcpy(wide, row, widener->in_size);
        break;
    case 2:
        copy_pieces(widener, row, wide, 2);
        break;
    case 3:
        copy_pieces(widener, row, wide, 3);
        break;
    case 8:
        copy_pieces(widener, row, wide, 8);
        break;
    default:
        copy_pieces(widener, row, wide, widener->piece_size);
    }
}
