#include "image/intake.h"

#include <string.h>

#include "base/memory.h"
#include "image/colour.h"

enum {
    LIGHT_LUMA = 200, /* From here up, ink is hard to tell from white paper. */
    /* Light walls may come with a few darker marks. Dark walls on an opaque floor are many more,
     * beside both that floor and a transparent margin. */
    LIGHT_PER_DARK = 4,
    CLEAR_PER_DARK = 32,
    RUN = 8, /* Pixels that are skipped at once where the colour stays the same. */
};

bool intake_cut_short(struct intake *intake)
{
    return fail(intake->error, "the %s file is cut short; fetch or save it again", intake->format);
}

bool intake_damaged(struct intake *intake, const char *detail)
{
    return fail(intake->error, "the %s file is damaged (%s); fetch or save it again",
                intake->format, detail);
}

bool intake_admit(struct intake *intake, uint64_t width, uint64_t height, uint64_t most_pixels)
{
    return check_map_size(width, height, intake->max_cells, intake->error) &&
           (width * height <= most_pixels || intake_cut_short(intake));
}

static uint32_t flatten(struct intake *intake, uint32_t colour, int alpha, uint64_t pixels)
{
    if (alpha <= OPAQUE / 2)
        intake->clear += pixels;
    else if (colour_luma(colour) >= LIGHT_LUMA)
        intake->light += pixels;
    else
        intake->dark += pixels;
    return colour_mix(intake->backdrop, colour, alpha);
}

bool intake_needs_dark_backdrop(const struct intake *intake)
{
    return intake->dark * LIGHT_PER_DARK < intake->light &&
           intake->dark * CLEAR_PER_DARK < intake->clear;
}

bool intake_set_palette(struct intake *intake, const uint32_t *colours, const uint8_t *alphas,
                        int count)
{
    struct image *image = &intake->image;
    int room = 1 << image->depth;
    uint64_t counts[PALETTE_SIZE] = {0};
    if (alphas || count < room)
        image_count_indexes(image, counts);
    for (int i = count; i < room; i++) {
        if (counts[i])
            return intake_damaged(intake, "a pixel's colour is not in the palette");
    }
    image->colours = count < room ? count : room;
    for (int i = 0; i < image->colours; i++)
        image->palette[i] = alphas ? flatten(intake, colours[i], alphas[i], counts[i]) : colours[i];
    return true;
}

bool intake_set_greys(struct intake *intake, const uint8_t *alphas, int count)
{
    uint32_t greys[PALETTE_SIZE] = {0};
    for (int i = 0; i < count; i++) {
        int grey = (i * 255 + (count - 1) / 2) / (count - 1);
        greys[i] = colour_of(grey, grey, grey);
    }
    return intake_set_palette(intake, greys, alphas, count);
}

bool intake_begin_rows(struct intake *intake, int width, int height)
{
    intake->samples = allocate_raw((size_t)width, RGBA_BYTES, intake->error);
    intake->indexes = allocate_raw((size_t)width, 1, intake->error);
    return intake->samples && intake->indexes &&
           image_create(&intake->image, width, height, 1, intake->error);
}

/* Turns a row with alpha into one without, in place. */
static void flatten_row(struct intake *intake, uint8_t *row)
{
    size_t width = (size_t)intake->image.width;
    for (size_t x = 0, end = 1; x < width; end++) {
        const uint8_t *pixel = row + x * RGBA_BYTES;
        while (end < width && memcmp(pixel, row + end * RGBA_BYTES, RGBA_BYTES) == 0)
            end++;
        uint32_t colour = flatten(intake, colour_load(pixel), pixel[RGB_BYTES], end - x);
        for (; x < end; x++)
            colour_store(row + x * RGB_BYTES, colour);
    }
}

/* False if the palette overflows. */
static bool index_row(struct intake *intake, const uint8_t *row)
{
    uint8_t *indexes = intake->indexes;
    size_t width = (size_t)intake->image.width;
    for (size_t x = 0; x < width;) {
        int index = palette_index(&intake->palette, colour_load(row + x * RGB_BYTES));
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

static void share_palette(struct intake *intake)
{
    struct image *image = &intake->image;
    for (; image->colours < intake->palette.count; image->colours++)
        image->palette[image->colours] = intake->palette.colours[image->colours];
}

static bool deepen(struct intake *intake, int depth)
{
    struct image *image = &intake->image, deep;
    if (!image_create(&deep, image->width, image->height, depth, intake->error))
        return false;
    struct widener widener;
    widener_init(&widener, image, depth);
    for (int y = 0; y < intake->rows; y++)
        widen_row(&widener, image_row(image, y), image_row(&deep, y));
    image_destroy(image);
    *image = deep;
    return true;
}

bool intake_add_row(struct intake *intake, uint8_t *row, int pixel_bytes)
{
    struct image *image = &intake->image;
    if (pixel_bytes == RGBA_BYTES)
        flatten_row(intake, row);
    bool indexed = image->depth != DEPTH_RGB && index_row(intake, row);
    int depth = indexed ? image_depth_for(intake->palette.count) : DEPTH_RGB;
    if (depth > image->depth && !deepen(intake, depth))
        return false;

    uint8_t *pixels = image_row(image, intake->rows++);
    if (indexed) {
        pack_indexes(pixels, depth, intake->indexes, image->width);
        share_palette(intake);
    } else {
        memcpy(pixels, row, row_size(image->width, DEPTH_RGB));
    }
    return true;
}

void intake_destroy(struct intake *intake)
{
    image_destroy(&intake->image);
    free(intake->samples);
    free(intake->indexes);
    intake->samples = intake->indexes = NULL;
}
