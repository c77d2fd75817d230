/* PNG, through libpng's row interface. Palette and grey rows go into the image just as they are
 * stored. Gamma and colour profiles are ignored, so that a threshold means the stored value. */
#include <png.h>
#include <string.h>

#include "base/memory.h"
#include "image/colour.h"
#include "image/decode/decoders.h"
#include "image/decode/exif.h"
#include "image/decode/png_chunks.h"

enum { BEST_DEFLATE_RATIO = 1032 }; /* Two bits can stand for 258 bytes, and no fewer. */

enum { MOST_INFLATED = 1 << 28 }; /* Bytes. A larger picture is streamed, to save memory. */

struct png_decoder {
    png_structp png;
    png_infop info;
    struct bytes file, rest;
    struct image_builder *builder;
    uint8_t *interlaced; /* All rows of an interlaced RGB picture, which cannot be streamed. */
    bool allocation_failed;
};

static void on_png_error(png_structp png, png_const_charp message)
{
    struct png_decoder *decoder = png_get_error_ptr(png);
    if (decoder->allocation_failed)
        out_of_memory(decoder->builder->error);
    else
        builder_fail_damaged(decoder->builder, message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp on_png_allocate(png_structp png, png_alloc_size_t size)
{
    struct png_decoder *decoder = png_get_mem_ptr(png);
    void *block = malloc(size);
    decoder->allocation_failed |= !block;
    return block;
}

static void on_png_free(png_structp png, png_voidp block)
{
    (void)png;
    free(block);
}

static void on_png_read(png_structp png, png_bytep data, size_t size)
{
    struct png_decoder *decoder = png_get_io_ptr(png);
    if (!take_bytes(&decoder->rest, data, size)) {
        builder_fail_truncated(decoder->builder);
        png_longjmp(png, 1);
    }
}

static bool read_palette(struct png_decoder *decoder, int depth)
{
    png_bytep listed = NULL;
    int listed_count = 0;
    png_color_16p key = NULL;
    uint8_t table[PALETTE_SIZE], *alphas = NULL;
    if (png_get_tRNS(decoder->png, decoder->info, &listed, &listed_count, &key))
        alphas = memset(table, OPAQUE, sizeof table);

    if (png_get_color_type(decoder->png, decoder->info) == PNG_COLOR_TYPE_GRAY) {
        if (alphas)
            alphas[key->gray % (1 << depth)] = 0;
        return builder_set_greys(decoder->builder, alphas, 1 << depth);
    }
    png_colorp entries = NULL;
    int count = 0;
    png_get_PLTE(decoder->png, decoder->info, &entries, &count);
    uint32_t colours[PALETTE_SIZE];
    for (int i = 0; i < count; i++) {
        colours[i] = colour_of(entries[i].red, entries[i].green, entries[i].blue);
        if (alphas && i < listed_count)
            alphas[i] = listed[i];
    }
    return builder_set_palette(decoder->builder, colours, alphas, count);
}

static bool read_indexes(struct png_decoder *decoder, int width, int height, int passes)
{
    struct image *image = &decoder->builder->image;
    int depth = png_get_bit_depth(decoder->png, decoder->info);
    if (!image_create(image, width, height, depth, decoder->builder->error))
        return false;
    struct png_rows rows = {image->pixels, row_size(width, depth), image->stride, (size_t)height,
                            1};
    if (passes == 1 && png_inflate_rows(decoder->file, rows))
        return read_palette(decoder, depth);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < height; y++)
            png_read_row(decoder->png, image_row(image, y), NULL);
    }
    png_read_end(decoder->png, NULL);
    return read_palette(decoder, depth);
}

/* Gives no bytes unless the file holds plain RGB or RGBA, and the faster way works. */
static struct png_rows inflate_colours(struct png_decoder *decoder, int width, int height)
{
    png_structp png = decoder->png;
    struct png_rows rows = {.count = (size_t)height,
                            .pixel_bytes = png_get_channels(png, decoder->info)};
    struct error ignored;
    rows.size = (size_t)width * rows.pixel_bytes;
    rows.stride = rows.size + 1;
    bool is_plain = rows.pixel_bytes >= RGB_BYTES && png_get_bit_depth(png, decoder->info) == 8 &&
                    !png_get_valid(png, decoder->info, PNG_INFO_tRNS);
    if (is_plain && rows.stride * rows.count <= MOST_INFLATED)
        rows.bytes = allocate_raw(rows.count, rows.stride, &ignored);
    if (rows.bytes && png_inflate_rows(decoder->file, rows))
        return rows;
    free(rows.bytes);
    return (struct png_rows){0};
}

static bool add_rows(struct image_builder *builder, struct png_rows rows, int width)
{
    bool ok = builder_begin_rows(builder, width, (int)rows.count);
    for (size_t y = 0; ok && y < rows.count; y++) {
        uint8_t *row = rows.bytes + y * rows.stride;
        if (y > 0 && rows.pixel_bytes == RGB_BYTES &&
            memcmp(row, row - rows.stride, rows.size) == 0)
            builder_repeat_row(builder);
        else
            ok = builder_add_row(builder, row, (int)rows.pixel_bytes);
    }
    free(rows.bytes);
    return ok;
}

static bool read_colours(struct png_decoder *decoder, int width, int height, int passes)
{
    struct image_builder *builder = decoder->builder;
    struct png_rows rows =
        passes == 1 ? inflate_colours(decoder, width, height) : (struct png_rows){0};
    if (rows.bytes)
        return add_rows(builder, rows, width);
    png_set_scale_16(decoder->png);
    png_set_expand(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    size_t stride = png_get_rowbytes(decoder->png, decoder->info);
    int pixel_bytes = png_get_channels(decoder->png, decoder->info);
    if (!builder_begin_rows(builder, width, height))
        return false;
    if (passes > 1) {
        decoder->interlaced = allocate((size_t)height, stride, builder->error);
        if (!decoder->interlaced)
            return false;
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < (size_t)height; y++) {
            uint8_t *row = passes > 1 ? decoder->interlaced + y * stride : builder->samples;
            png_read_row(decoder->png, row, NULL);
            if (pass == passes && !builder_add_row(builder, row, pixel_bytes))
                return false;
        }
    }
    png_read_end(decoder->png, NULL);
    return true;
}

/* 16-bit grey, with all its bits kept beside the image. */
static bool read_levels(struct png_decoder *decoder, int width, int height, int passes)
{
    struct image_builder *builder = decoder->builder;
    double *levels = *builder->decoding->levels =
        allocate((size_t)width * (size_t)height, sizeof *levels, builder->error);
    if (!levels || !image_create(&builder->image, width, height, 8, builder->error))
        return false;
    png_set_strip_alpha(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)height; y++)
            png_read_row(decoder->png, (png_bytep)(levels + y * (size_t)width), NULL);
    }
    png_read_end(decoder->png, NULL);
    for (int y = 0; y < height; y++) {
        double *row = levels + (size_t)y * (size_t)width;
        /* From the right, because a level is wider than the sample that it replaces. */
        for (int x = width - 1; x >= 0; x--) {
            const uint8_t *bytes = (const uint8_t *)row + 2 * x;
            image_row(&builder->image, y)[x] = bytes[0];
            row[x] = bytes[0] << 8 | bytes[1];
        }
    }
    return builder_set_greys(builder, NULL, PALETTE_SIZE);
}

static bool read_pixels(struct png_decoder *decoder, int width, int height, unsigned bits)
{
    int passes = png_set_interlace_handling(decoder->png);
    if (bits <= 8)
        return read_indexes(decoder, width, height, passes);
    bool is_grey = !(png_get_color_type(decoder->png, decoder->info) & PNG_COLOR_MASK_COLOR);
    bool is_deep = png_get_bit_depth(decoder->png, decoder->info) > 8;
    if (is_grey && is_deep && decoder->builder->decoding->levels)
        return read_levels(decoder, width, height, passes);
    return read_colours(decoder, width, height, passes);
}

static bool read_png(struct png_decoder *decoder)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    png_set_read_fn(png, decoder, on_png_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* All but tRNS. */
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); /* Each chunk has its own checksum. */
#endif
    png_read_info(png, info);

    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    unsigned bits = (unsigned)png_get_bit_depth(png, info) * png_get_channels(png, info);
    uint64_t max_pixels = (uint64_t)decoder->rest.size * BEST_DEFLATE_RATIO * 8 / bits;
    if (!builder_check_size(decoder->builder, width, height, max_pixels))
        return false;

    if (!read_pixels(decoder, (int)width, (int)height, bits))
        return false;
    /* libpng carries on without a chunk that it found no memory for. */
    if (decoder->allocation_failed)
        return out_of_memory(decoder->builder->error);
    return true;
}

static bool catch_png_errors(struct png_decoder *decoder)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    return read_png(decoder);
}

bool decode_png(struct bytes file, struct image_builder *builder)
{
    struct png_decoder decoder = {.file = file, .rest = file, .builder = builder};
    decoder.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, on_png_error,
                                           on_png_warning, &decoder, on_png_allocate, on_png_free);
    decoder.info = png_create_info_struct(decoder.png);
    bool ok = decoder.info ? catch_png_errors(&decoder) : out_of_memory(builder->error);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    free(decoder.interlaced);
    if (!ok)
        return false;
    if (builder->decoding->levels && *builder->decoding->levels)
        return true; /* The levels are in the stored order, and the image must agree. */
    /* libpng reads eXIf only from version 1.6.31, and not with the header that some writers add. */
    uint32_t orientation = exif_orientation(png_find_chunk(file, "eXIf"));
    return builder->is_upright || exif_turn_upright(&builder->image, orientation, builder->error);
}
