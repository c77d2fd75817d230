#include "image/decode/png_chunks.h"

#include <string.h>

#ifdef WITH_DEFLATE
#include <libdeflate.h>
#endif

#include "base/memory.h"

enum { SIGNATURE_SIZE = 8, FIELD_SIZE = 4 }; /* A chunk is a length, a type, data and a CRC. */

struct png_chunk {
    struct bytes type_and_data, data;
    uint32_t crc;
};

static bool next_chunk(struct bytes *rest, struct png_chunk *chunk)
{
    size_t size = number_at(*rest, 0, FIELD_SIZE, true);
    if (rest->size < 3 * FIELD_SIZE || size > rest->size - 3 * FIELD_SIZE)
        return false;
    chunk->type_and_data = (struct bytes){rest->data + FIELD_SIZE, FIELD_SIZE + size};
    chunk->data = (struct bytes){rest->data + 2 * FIELD_SIZE, size};
    chunk->crc = number_at(*rest, 2 * FIELD_SIZE + size, FIELD_SIZE, true);
    skip_bytes(rest, 3 * FIELD_SIZE + size);
    return true;
}

struct bytes png_find_chunk(struct bytes file, const char *type)
{
    skip_bytes(&file, SIGNATURE_SIZE);
    for (struct png_chunk chunk; next_chunk(&file, &chunk);) {
        if (has_prefix(chunk.type_and_data, type))
            return chunk.data;
    }
    return (struct bytes){0};
}

#ifdef WITH_DEFLATE
enum png_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

/* Copies the data of all IDAT chunks to `stream`. Returns its size, or 0 if the file is damaged. */
static size_t join_pixel_chunks(struct bytes file, uint8_t *stream)
{
    size_t size = 0;
    skip_bytes(&file, SIGNATURE_SIZE);
    for (struct png_chunk chunk; next_chunk(&file, &chunk);) {
        if (has_prefix(chunk.type_and_data, "IEND"))
            return size;
        if (!has_prefix(chunk.type_and_data, "IDAT"))
            continue;
        if (libdeflate_crc32(0, chunk.type_and_data.data, chunk.type_and_data.size) != chunk.crc)
            return 0;
        memcpy(stream + size, chunk.data.data, chunk.data.size);
        size += chunk.data.size;
    }
    return 0;
}

static bool decompress(struct bytes file, uint8_t *rows, size_t rows_size)
{
    struct error ignored;
    uint8_t *stream = allocate_raw(file.size, 1, &ignored);
    size_t size = stream ? join_pixel_chunks(file, stream) : 0;
    struct libdeflate_decompressor *decompressor = size ? libdeflate_alloc_decompressor() : NULL;
    enum libdeflate_result result = LIBDEFLATE_BAD_DATA;
    if (decompressor)
        result = libdeflate_zlib_decompress(decompressor, stream, size, rows, rows_size, NULL);
    libdeflate_free_decompressor(decompressor);
    free(stream);
    return result == LIBDEFLATE_SUCCESS;
}

/* The neighbour that is nearest to left + up - corner, as the PNG specification defines it. */
static int paeth_predictor(int left, int up, int corner)
{
    int from_left = abs(up - corner), from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    int nearest = from_up < from_left ? up : left;
    int distance = from_up < from_left ? from_up : from_left;
    return from_corner < distance ? corner : nearest;
}

enum { LUMP = 8 };

static inline bool is_clear(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word == 0;
}

/* Where the pixel to the left is as the one above it, and nothing is added, the row goes on as the
 * one above. Drawings are mostly so. */
static inline void undo_paeth(uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                              size_t step)
{
    for (size_t i = 0; i < step; i++)
        row[i] = (uint8_t)(row[i] + above[i]);
    for (size_t i = step; i < size;) {
        bool follows_above = memcmp(row + i - step, above + i - step, step) == 0;
        for (; follows_above && i + LUMP <= size && is_clear(row + i); i += LUMP)
            memcpy(row + i, above + i, LUMP);
        for (size_t end = i + LUMP < size ? i + LUMP : size; i < end; i++)
            row[i] = (uint8_t)(row[i] + paeth_predictor(row[i - step], above[i], above[i - step]));
    }
}

/* `step` is the bytes in a pixel, or 1. Inlined with a constant, the loops are much faster. */
static inline bool unfilter_by(int filter, uint8_t *restrict row, const uint8_t *restrict above,
                               size_t size, size_t step)
{
    switch (filter) {
    case FILTER_NONE:
        return true;
    case FILTER_SUB:
        for (size_t i = step; i < size; i++)
            row[i] = (uint8_t)(row[i] + row[i - step]);
        return true;
    case FILTER_UP:
        for (size_t i = 0; i < size; i++)
            row[i] = (uint8_t)(row[i] + above[i]);
        return true;
    case FILTER_AVERAGE:
        for (size_t i = 0; i < step; i++)
            row[i] = (uint8_t)(row[i] + above[i] / 2);
        for (size_t i = step; i < size; i++)
            row[i] = (uint8_t)(row[i] + (row[i - step] + above[i]) / 2);
        return true;
    case FILTER_PAETH:
        undo_paeth(row, above, size, step);
        return true;
    default:
        return false;
    }
}

static bool unfilter_row(int filter, uint8_t *row, const uint8_t *above, size_t size, size_t step)
{
    if (step == 1)
        return unfilter_by(filter, row, above, size, 1);
    return step == 3 ? unfilter_by(filter, row, above, size, 3)
                     : unfilter_by(filter, row, above, size, 4);
}

/* The stored rows, each a filter byte and the pixels, go at the end of the memory, and each is then
 * moved up to its place. */
bool png_inflate_rows(struct bytes file, struct png_rows rows)
{
    struct error ignored;
    uint8_t *stored = rows.bytes + (rows.stride - (rows.size + 1)) * rows.count;
    uint8_t *zeros = allocate(rows.size, 1, &ignored);
    bool ok = zeros && decompress(file, stored, (rows.size + 1) * rows.count);
    const uint8_t *above = zeros;
    for (size_t y = 0; ok && y < rows.count; y++, stored += rows.size + 1) {
        uint8_t *row = rows.bytes + y * rows.stride, filter = stored[0];
        memmove(row, stored + 1, rows.size);
        ok = unfilter_row(filter, row, above, rows.size, rows.pixel_bytes);
        above = row;
    }
    free(zeros);
    return ok;
}
#else
bool png_inflate_rows(struct bytes file, struct png_rows rows)
{
    (void)file, (void)rows;
    return false;
}
#endif
