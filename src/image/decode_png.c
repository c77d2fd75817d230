/* PNG, through libpng's row interface. Palette and grey rows go into the image just as they are
 * stored. Gamma and colour profiles are ignored, so that a threshold means the stored value. */
#include <png.h>
#include <string.h>

#include "base/memory.h"
#include "image/colour.h"
#include "image/decoders.h"

enum { BEST_DEFLATE_RATIO = 1032 }; /* Two bits can stand for 258 bytes, and no fewer. */

struct png_reading {
    png_structp png;
    png_infop info;
    struct bytes rest;
    struct intake *intake;
    uint8_t
        *interlaced; /* All the rows of a picture in colours, whose passes cannot be streamed. */
    bool starved;
};

static void on_png_error(png_structp png, png_const_charp message)
{
    struct png_reading *reading = png_get_error_ptr(png);
    if (reading->starved)
        out_of_memory(reading->intake->error);
    else
        intake_damaged(reading->intake, message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp on_png_allocate(png_structp png, png_alloc_size_t size)
{
    struct png_reading *reading = png_get_mem_ptr(png);
    void *block = malloc(size);
    reading->starved |= !block;
    return block;
}

static void on_png_free(png_structp png, png_voidp block)
{
    (void)png;
    free(block);
}

static void on_png_read(png_structp png, png_bytep data, size_t size)
{
    struct png_reading *reading = png_get_io_ptr(png);
    if (!take_bytes(&reading->rest, data, size)) {
        intake_cut_short(reading->intake);
        png_longjmp(png, 1);
    }
}

static bool read_palette(struct png_reading *reading, int depth)
{
    png_bytep listed = NULL;
    int listed_count = 0;
    png_color_16p key = NULL;
    uint8_t table[PALETTE_SIZE], *alphas = NULL;
    if (png_get_tRNS(reading->png, reading->info, &listed, &listed_count, &key))
        alphas = memset(table, OPAQUE, sizeof table);

    if (png_get_color_type(reading->png, reading->info) == PNG_COLOR_TYPE_GRAY) {
        if (alphas)
            alphas[key->gray % (1 << depth)] = 0;
        return intake_set_greys(reading->intake, alphas, 1 << depth);
    }
    png_colorp entries = NULL;
    int count = 0;
    png_get_PLTE(reading->png, reading->info, &entries, &count);
    uint32_t colours[PALETTE_SIZE];
    for (int i = 0; i < count; i++) {
        colours[i] = colour_of(entries[i].red, entries[i].green, entries[i].blue);
        if (alphas && i < listed_count)
            alphas[i] = listed[i];
    }
    return intake_set_palette(reading->intake, colours, alphas, count);
}

static bool read_indexes(struct png_reading *reading, int width, int height, int passes)
{
    struct image *image = &reading->intake->image;
    int depth = png_get_bit_depth(reading->png, reading->info);
    if (!image_create(image, width, height, depth, reading->intake->error))
        return false;
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < height; y++)
            png_read_row(reading->png, image_row(image, y), NULL);
    }
    return read_palette(reading, depth);
}

static bool read_colours(struct png_reading *reading, int width, int height, int passes)
{
    struct intake *intake = reading->intake;
    png_set_scale_16(reading->png);
    png_set_expand(reading->png);
    png_set_gray_to_rgb(reading->png);
    png_read_update_info(reading->png, reading->info);
    size_t stride = png_get_rowbytes(reading->png, reading->info);
    int pixel_bytes = png_get_channels(reading->png, reading->info);
    if (!intake_begin_rows(intake, width, height))
        return false;
    if (passes > 1) {
        reading->interlaced = allocate((size_t)height, stride, intake->error);
        if (!reading->interlaced)
            return false;
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < (size_t)height; y++) {
            uint8_t *row = passes > 1 ? reading->interlaced + y * stride : intake->samples;
            png_read_row(reading->png, row, NULL);
            if (pass == passes && !intake_add_row(intake, row, pixel_bytes))
                return false;
        }
    }
    return true;
}

static bool read_png(struct png_reading *reading)
{
    png_structp png = reading->png;
    png_infop info = reading->info;
    png_set_read_fn(png, reading, on_png_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* All but tRNS. */
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); /* Each chunk has its own checksum. */
#endif
    png_read_info(png, info);

    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    unsigned bits = (unsigned)png_get_bit_depth(png, info) * png_get_channels(png, info);
    uint64_t most_pixels = (uint64_t)reading->rest.size * BEST_DEFLATE_RATIO * 8 / bits;
    if (!intake_admit(reading->intake, width, height, most_pixels))
        return false;

    int passes = png_set_interlace_handling(png);
    if (!(bits <= 8 ? read_indexes : read_colours)(reading, (int)width, (int)height, passes))
        return false;
    png_read_end(png, NULL);
    /* libpng carries on without a chunk that it found no memory for. */
    return !reading->starved || out_of_memory(reading->intake->error);
}

static bool catch_png_errors(struct png_reading *reading)
{
    if (setjmp(png_jmpbuf(reading->png)))
        return false;
    return read_png(reading);
}

bool decode_png(struct bytes file, struct intake *intake)
{
    struct png_reading reading = {.rest = file, .intake = intake};
    reading.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reading, on_png_error,
                                           on_png_warning, &reading, on_png_allocate, on_png_free);
    reading.info = png_create_info_struct(reading.png);
    bool ok = reading.info ? catch_png_errors(&reading) : out_of_memory(intake->error);
    png_destroy_read_struct(&reading.png, &reading.info, NULL);
    free(reading.interlaced);
    return ok;
}
