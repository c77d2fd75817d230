/* BMP: every header since OS/2, with palettes, bit masks and run lengths. */
#include <string.h>

#include "image/colour.h"
#include "image/decode/decoders.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56, LAST_HEADER = 124 };
enum { UNCOMPRESSED, RLE8, RLE4, BITFIELDS, ALPHA_BITFIELDS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, DELTA };
enum { MAX_PIXELS_PER_BYTE = 1024 }; /* A run gives 128; the rest allows for skipped pixels. */

struct bmp {
    struct bytes file;
    uint32_t header_size, start, width, height, bits, compression, colours;
    bool top_down;
    uint64_t stride;
    uint32_t masks[RGBA_BYTES];
};

static uint32_t little_endian_at(struct bytes file, size_t offset, size_t size)
{
    return number_at(file, offset, size, false);
}

bool is_bmp(struct bytes file)
{
    uint32_t size = little_endian_at(file, FILE_HEADER, 4);
    return size >= CORE_HEADER && size <= LAST_HEADER;
}

static void read_masks(struct bmp *bmp)
{
    static const uint32_t FIVE_BITS[] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t EIGHT_BITS[] = {0xff0000, 0xff00, 0xff, 0};
    memcpy(bmp->masks, bmp->bits == 16 ? FIVE_BITS : EIGHT_BITS, sizeof bmp->masks);
    if (bmp->compression < BITFIELDS)
        return;
    bool has_alpha = bmp->compression == ALPHA_BITFIELDS || bmp->header_size >= ALPHA_HEADER;
    for (size_t i = 0; i < (has_alpha ? RGBA_BYTES : RGB_BYTES); i++)
        bmp->masks[i] = little_endian_at(bmp->file, FILE_HEADER + INFO_HEADER + 4 * i, 4);
}

static struct bmp read_bmp_header(struct bytes file)
{
    struct bmp bmp = {.file = file, .start = little_endian_at(file, 10, 4)};
    bmp.header_size = little_endian_at(file, FILE_HEADER, 4);
    size_t side_size = bmp.header_size == CORE_HEADER ? 2 : 4;
    bmp.width = little_endian_at(file, 18, side_size);
    bmp.height = little_endian_at(file, 18 + side_size, side_size);
    bmp.bits = little_endian_at(file, 20 + 2 * side_size, 2);
    bmp.top_down = bmp.height > INT32_MAX;
    if (bmp.top_down)
        bmp.height = -bmp.height;
    if (bmp.header_size >= INFO_HEADER) {
        bmp.compression = little_endian_at(file, 30, 4);
        bmp.colours = little_endian_at(file, 46, 4);
    }
    bmp.stride = ((uint64_t)bmp.width * bmp.bits + 31) / 32 * 4;
    read_masks(&bmp);
    return bmp;
}

static bool is_supported(const struct bmp *bmp)
{
    static const uint64_t DEPTHS[] = {
        [UNCOMPRESSED] = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16 | 1 << 24 | 1ULL << 32,
        [RLE8] = 1 << 8,
        [RLE4] = 1 << 4,
        [BITFIELDS] = 1 << 16 | 1ULL << 32,
        [ALPHA_BITFIELDS] = 1 << 16 | 1ULL << 32,
    };
    if (bmp->compression > ALPHA_BITFIELDS || bmp->bits > 32)
        return false;
    return DEPTHS[bmp->compression] >> bmp->bits & 1;
}

/* Between the file's order of rows and the picture's, either way. */
static uint32_t flip_row_index(const struct bmp *bmp, uint32_t y)
{
    return bmp->top_down ? y : bmp->height - 1 - y;
}

static const uint8_t *stored_row(const struct bmp *bmp, uint32_t y)
{
    return bmp->file.data + bmp->start + flip_row_index(bmp, y) * bmp->stride;
}

static uint8_t masked(uint32_t pixel, uint32_t mask)
{
    return (uint8_t)(mask ? ((uint64_t)(pixel & mask) * 255 + mask / 2) / mask : OPAQUE);
}

static bool read_masked_rows(const struct bmp *bmp, struct image_builder *builder)
{
    size_t in_bytes = bmp->bits / 8, out_bytes = bmp->masks[RGB_BYTES] ? RGBA_BYTES : RGB_BYTES;
    bool ok = builder_begin_rows(builder, (int)bmp->width, (int)bmp->height);
    for (uint32_t y = 0; ok && y < bmp->height; y++) {
        struct bytes row = {stored_row(bmp, y), bmp->stride};
        for (size_t x = 0; x < bmp->width; x++) {
            uint32_t pixel = little_endian_at(row, x * in_bytes, in_bytes);
            uint8_t *samples = builder->samples + x * out_bytes;
            if (bmp->compression == UNCOMPRESSED && in_bytes >= RGB_BYTES) {
                colour_store(samples, pixel);
                continue;
            }
            for (size_t i = 0; i < out_bytes; i++)
                samples[i] = masked(pixel, bmp->masks[i]);
        }
        ok = builder_add_row(builder, builder->samples, (int)out_bytes);
    }
    return ok;
}

struct run_cursor {
    uint64_t x, y;
};

/* Writes `count` pixels from bytes that lie `step` apart. Writers pad rows, so what falls off the
 * picture is dropped. */
static void put_run(const struct bmp *bmp, struct image *image, struct run_cursor *at,
                    const uint8_t *bytes, size_t step, size_t count)
{
    for (size_t i = 0; i < count && at->x + i < bmp->width && at->y < bmp->height; i++) {
        uint8_t byte = bytes[i * bmp->bits / 8 * step];
        uint8_t nibble = i % 2 ? byte & 0xf : byte >> 4;
        uint8_t index = bmp->bits == 8 ? byte : nibble;
        image_row(image, (int)flip_row_index(bmp, (uint32_t)at->y))[at->x + i] = index;
    }
    at->x += count;
}

static bool read_runs(const struct bmp *bmp, struct image_builder *builder)
{
    struct bytes rest = {bmp->file.data + bmp->start, bmp->file.size - bmp->start};
    struct run_cursor at = {0, 0};
    uint8_t code[2], data[256];
    while (take_bytes(&rest, code, sizeof code)) {
        if (code[0] > 0) {
            put_run(bmp, &builder->image, &at, &code[1], 0, code[0]);
        } else if (code[1] == END_OF_PICTURE) {
            return true;
        } else if (code[1] == END_OF_ROW) {
            at = (struct run_cursor){0, at.y + 1};
        } else if (!take_bytes(&rest, data,
                               code[1] == DELTA ? 2 : (code[1] * bmp->bits + 15) / 16 * 2)) {
            break;
        } else if (code[1] == DELTA) {
            at = (struct run_cursor){at.x + data[0], at.y + data[1]};
        } else {
            put_run(bmp, &builder->image, &at, data, 1, code[1]);
        }
    }
    return builder_fail_truncated(builder);
}

static bool read_bmp_palette(const struct bmp *bmp, struct image_builder *builder)
{
    uint32_t colours[PALETTE_SIZE];
    size_t entry_size = bmp->header_size == CORE_HEADER ? 3 : 4;
    size_t wanted = 1U << bmp->bits;
    if (bmp->colours > 0 && bmp->colours < wanted)
        wanted = bmp->colours;
    size_t count = 0, at = FILE_HEADER + bmp->header_size;
    for (; count < wanted && at + entry_size <= bmp->start; at += entry_size)
        colours[count++] = little_endian_at(bmp->file, at, RGB_BYTES);
    return builder_set_palette(builder, colours, NULL, (int)count);
}

static bool read_indexed_rows(const struct bmp *bmp, struct image_builder *builder)
{
    struct image *image = &builder->image;
    int depth = bmp->compression == UNCOMPRESSED ? (int)bmp->bits : 8;
    if (!image_create(image, (int)bmp->width, (int)bmp->height, depth, builder->error))
        return false;
    for (uint32_t y = 0; bmp->compression == UNCOMPRESSED && y < bmp->height; y++)
        memcpy(image_row(image, (int)y), stored_row(bmp, y), row_size(image->width, depth));
    if (bmp->compression != UNCOMPRESSED && !read_runs(bmp, builder))
        return false;
    return read_bmp_palette(bmp, builder);
}

bool decode_bmp(struct bytes file, struct image_builder *builder)
{
    struct bmp bmp = read_bmp_header(file);
    if (file.size <= FILE_HEADER + bmp.header_size || file.size <= bmp.start)
        return builder_fail_truncated(builder);
    if (bmp.start < FILE_HEADER + bmp.header_size)
        return builder_fail_damaged(builder, "its pixels overlap its header");
    if (!is_supported(&bmp))
        return fail(builder->error, "clew cannot read this kind of BMP; " CONVERT_ADVICE);

    uint64_t size = file.size - bmp.start;
    bool has_runs = bmp.compression == RLE8 || bmp.compression == RLE4;
    uint64_t whole_rows = bmp.stride ? size / bmp.stride : 0;
    if (!builder_check_size(builder, bmp.width, bmp.height,
                            has_runs ? size * MAX_PIXELS_PER_BYTE : whole_rows * bmp.width))
        return false;
    return bmp.bits <= 8 ? read_indexed_rows(&bmp, builder) : read_masked_rows(&bmp, builder);
}
