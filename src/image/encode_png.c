/* A PNG is a few chunks round one deflate stream. Writing them here lets a compressor that cannot
 * work under libpng compress the whole picture in one call. */
#include <string.h>

#ifdef WITH_DEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

#include "base/memory.h"
#include "image/colour.h"
#include "image/encode.h"

enum {
    FASTEST = 1, /* Higher levels take three times as long to save a tenth. */
    MAX_CHUNK_SIZE = 1 << 30,
    FILTER_NONE = 0,
    FILTER_UP = 2,
    TYPE_RGB = 2,
    TYPE_PALETTE = 3,
};

#ifdef WITH_DEFLATE
static uint32_t add_to_crc(uint32_t crc, const uint8_t *data, size_t size)
{
    return libdeflate_crc32(crc, data, size);
}

static uint8_t *compress_rows(const uint8_t *data, size_t *size, struct error *error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST);
    size_t room = libdeflate_zlib_compress_bound(compressor, *size);
    uint8_t *packed = compressor ? allocate_raw(room, 1, error) : NULL;
    if (packed)
        *size = libdeflate_zlib_compress(compressor, data, *size, packed, room);
    else
        out_of_memory(error);
    libdeflate_free_compressor(compressor);
    return packed;
}
#else
static uint32_t add_to_crc(uint32_t crc, const uint8_t *data, size_t size)
{
    return (uint32_t)crc32(crc, data, (uInt)size);
}

static uint8_t *compress_rows(const uint8_t *data, size_t *size, struct error *error)
{
    uLongf room = compressBound(*size);
    uint8_t *packed = allocate_raw(room, 1, error);
    if (packed && compress2(packed, &room, data, *size, FASTEST) == Z_OK) {
        *size = room;
        return packed;
    }
    free(packed);
    out_of_memory(error);
    return NULL;
}
#endif

static void store_number(uint8_t bytes[4], uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

static void write_chunk(FILE *out, const char *type, const uint8_t *data, size_t size)
{
    uint8_t head[8], tail[4];
    store_number(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    store_number(tail, add_to_crc(add_to_crc(0, head + 4, 4), data, size));
    fwrite(head, 1, sizeof head, out);
    fwrite(data, 1, size, out);
    fwrite(tail, 1, sizeof tail, out);
}

static void write_header(FILE *out, const struct image *image)
{
    bool is_rgb = image->depth == DEPTH_RGB;
    uint8_t header[13] = {[8] = is_rgb ? 8 : (uint8_t)image->depth,
                          is_rgb ? TYPE_RGB : TYPE_PALETTE};
    uint8_t palette[3 * PALETTE_SIZE] = {0};
    store_number(header, (uint32_t)image->width);
    store_number(header + 4, (uint32_t)image->height);
    fputs("\x89PNG\r\n\x1a\n", out);
    write_chunk(out, "IHDR", header, sizeof header);
    for (size_t i = 0; i < (size_t)image->colours; i++)
        colour_store(palette + 3 * i, image->palette[i]);
    if (!is_rgb)
        write_chunk(out, "PLTE", palette, 3 * (size_t)image->colours);
}

static void subtract(uint8_t *restrict row, const uint8_t *restrict above, size_t stride)
{
    for (size_t i = 0; i < stride; i += 8)
        for (size_t j = 0; j < 8; j++)
            row[i + j] = (uint8_t)(row[i + j] - above[i + j]);
}

/* Packs the rows together, each behind its filter byte. Subtracting the row above pays where
 * pixels are whole bytes; in a maze of a pixel to the cell it only adds noise. */
static size_t filter_rows(struct image *image)
{
    size_t size = row_size(image->width, image->depth);
    uint8_t filter = image->depth >= 8 ? FILTER_UP : FILTER_NONE;
    unsigned spare_bits = (unsigned)(8 * size - (size_t)image->width * (size_t)image->depth);
    for (int y = image->height - 1; y > 0 && filter == FILTER_UP; y--)
        subtract(image_row(image, y), image_row(image, y - 1), image->stride);
    for (int y = 0; y < image->height; y++) {
        uint8_t *packed = image->pixels + (size_t)y * (size + 1);
        memmove(packed + 1, image_row(image, y), size);
        packed[0] = filter;
        packed[size] = (uint8_t)(packed[size] >> spare_bits << spare_bits);
    }
    return (size + 1) * (size_t)image->height;
}

bool encode_png(FILE *out, struct image *image, struct error *error)
{
    size_t size = filter_rows(image);
    uint8_t *packed = compress_rows(image->pixels, &size, error);
    if (!packed)
        return false;
    write_header(out, image);
    for (size_t at = 0; at < size; at += MAX_CHUNK_SIZE)
        write_chunk(out, "IDAT", packed + at,
                    size - at < MAX_CHUNK_SIZE ? size - at : MAX_CHUNK_SIZE);
    write_chunk(out, "IEND", packed, 0);
    free(packed);
    return true;
}

bool encode_png_to_memory(struct capture *png, struct image *image, struct error *error)
{
    return capture_open(png, error) && encode_png(png->stream, image, error) &&
           capture_close(png, error);
}
