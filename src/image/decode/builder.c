#include "image/decode/builder.h"

#include <string.h>

#include "base/memory.h"
#include "image/colour.h"

enum {
    LIGHT_LUMA = 200, /* From here up, a line is hard to see on white. */
    /* Light walls may come with a few darker marks. Dark walls on an opaque floor are many more,
     * beside both that floor and a transparent margin. */
    LIGHT_PER_DARK = 4,
    CLEAR_PER_DARK = 32,
    RUN = 8, /* Pixels that are skipped at once where the colour stays the same. */
};

bool builder_fail_truncated(struct image_builder *builder)
{
    return fail(builder->error, "the %s file is cut short; fetch or save it again",
                builder->format);
}

bool builder_fail_damaged(struct image_builder *builder, const char *detail)
{
    return fail(builder->error, "the %s file is damaged (%s); fetch or save it again",
                builder->format, detail);
}

bool builder_check_size(struct image_builder *builder, uint64_t width, uint64_t height,
                        uint64_t max_pixels)
{
    if (!check_map_size(width, height, builder->decoding->max_cells, builder->error))
        return false;
    if (width * height > max_pixels)
        return builder_fail_truncated(builder);
    return true;
}

static uint32_t flatten(struct image_builder *builder, uint32_t colour, int alpha, uint64_t pixels)
{
    if (alpha < OPAQUE && pixels > 0 && builder->decoding->has_transparency)
        *builder->decoding->has_transparency = true;
    if (alpha <= OPAQUE / 2)
        builder->clear += pixels;
    else if (colour_luma(colour) >= LIGHT_LUMA)
        builder->light += pixels;
    else
        builder->dark += pixels;
    return alpha == OPAQUE ? colour : colour_mix(builder->background, colour, alpha);
}

bool builder_needs_dark_background(const struct image_builder *builder)
{
    return builder->dark * LIGHT_PER_DARK < builder->light &&
           builder->dark * CLEAR_PER_DARK < builder->clear;
}

bool builder_set_palette(struct image_builder *builder, const uint32_t *colours,
                         const uint8_t *alphas, int count)
{
    struct image *image = &builder->image;
    int room = 1 << image->depth;
    uint64_t counts[PALETTE_SIZE] = {0};
    if (alphas || count < room)
        image_count_indexes(image, counts);
    for (int i = count; i < room; i++) {
        if (counts[i])
            return builder_fail_damaged(builder, "a pixel's colour is not in the palette");
    }
    image->colours = count < room ? count : room;
    for (int i = 0; i < image->colours; i++)
        image->palette[i] =
            alphas ? flatten(builder, colours[i], alphas[i], counts[i]) : colours[i];
    return true;
}

bool builder_set_greys(struct image_builder *builder, const uint8_t *alphas, int count)
{
    uint32_t greys[PALETTE_SIZE] = {0};
    for (int i = 0; i < count; i++) {
        int grey = (i * 255 + (count - 1) / 2) / (count - 1);
        greys[i] = colour_of(grey, grey, grey);
    }
    return builder_set_palette(builder, greys, alphas, count);
}

bool builder_begin_rows(struct image_builder *builder, int width, int height)
{
    builder->samples = allocate_raw((size_t)width, RGBA_BYTES, builder->error);
    builder->indexes = allocate_raw((size_t)width, 1, builder->error);
    return builder->samples && builder->indexes &&
           image_create(&builder->image, width, height, 1, builder->error);
}

/* Turns a row with alpha into one without, in place. */
static void flatten_row(struct image_builder *builder, uint8_t *row)
{
    size_t width = (size_t)builder->image.width;
    for (size_t x = 0, end = 1; x < width; end++) {
        const uint8_t *pixel = row + x * RGBA_BYTES;
        while (end < width && memcmp(pixel, row + end * RGBA_BYTES, RGBA_BYTES) == 0)
            end++;
        uint32_t colour = flatten(builder, colour_load(pixel), pixel[RGB_BYTES], end - x);
        for (; x < end; x++)
            colour_store(row + x * RGB_BYTES, colour);
    }
}

/* False if the palette overflows. */
static bool index_row(struct image_builder *builder, const uint8_t *row)
{
    uint8_t *indexes = builder->indexes;
    size_t width = (size_t)builder->image.width;
    for (size_t x = 0; x < width;) {
        int index = palette_index(&builder->palette, colour_load(row + x * RGB_BYTES));
        if (index == PALETTE_FULL)
            return false;
        indexes[x++] = (uint8_t)index;
        for (; x + RUN <= width &&
               memcmp(row + (x - 1) * RGB_BYTES, row + x * RGB_BYTES, RUN * RGB_BYTES) == 0;
             x += RUN)
            memset(indexes + x, index, RUN);
    }
    return true;
}

static void copy_new_colours(struct image_builder *builder)
{
    struct image *image = &builder->image;
    for (; image->colours < builder->palette.count; image->colours++)
        image->palette[image->colours] = builder->palette.colours[image->colours];
}

static bool increase_depth(struct image_builder *builder, int depth)
{
    struct image *image = &builder->image, deep;
    if (!image_create(&deep, image->width, image->height, depth, builder->error))
        return false;
    struct widener widener;
    widener_init(&widener, image, depth);
    for (int y = 0; y < builder->rows; y++)
        widen_row(&widener, image_row(image, y), image_row(&deep, y));
    image_destroy(image);
    *image = deep;
    return true;
}

bool builder_add_row(struct image_builder *builder, uint8_t *row, int pixel_bytes)
{
    struct image *image = &builder->image;
    if (pixel_bytes == RGBA_BYTES)
        flatten_row(builder, row);
    bool indexed = image->depth != DEPTH_RGB && index_row(builder, row);
    int depth = indexed ? image_depth_for(builder->palette.count) : DEPTH_RGB;
    if (depth > image->depth && !increase_depth(builder, depth))
        return false;

    uint8_t *pixels = image_row(image, builder->rows++);
    if (indexed) {
        pack_indexes(pixels, depth, builder->indexes, image->width);
        copy_new_colours(builder);
    } else if (row != pixels) {
        memcpy(pixels, row, row_size(image->width, DEPTH_RGB));
    }
    return true;
}

uint8_t *builder_next_row(const struct image_builder *builder)
{
    const struct image *image = &builder->image;
    return image->depth == DEPTH_RGB ? image_row(image, builder->rows) : builder->samples;
}

void builder_repeat_row(struct image_builder *builder)
{
    uint8_t *row = image_row(&builder->image, builder->rows++);
    memcpy(row, row - builder->image.stride, builder->image.stride);
}

void builder_destroy(struct image_builder *builder)
{
    image_destroy(&builder->image);
    free(builder->samples);
    free(builder->indexes);
    builder->samples = builder->indexes = NULL;
}
