/* A PNG is a few chunks round one deflate stream. Writing them here lets a compressor that cannot
 * work under libpng do the work. */
#include <string.h>

#include "image/colour.h"
#include "image/encode/deflate.h"
#include "image/encode/encode.h"

enum {

    FILTER_NONE = 0,
    FILTER_UP = 2,
    TYPE_RGB = 2,
    TYPE_PALETTE = 3,
};

static void write_header(FILE *out, const struct image *image)
{
    bool is_rgb = image->depth == DEPTH_RGB;
    uint8_t header[13] = {[8] = is_rgb ? 8 : (uint8_t)image->depth,
                          is_rgb ? TYPE_RGB : TYPE_PALETTE};
    uint8_t palette[3 * PALETTE_SIZE] = {0};
    png_store_number(header, (uint32_t)image->width);
    png_store_number(header + 4, (uint32_t)image->height);
    fputs("\x89PNG\r\n\x1a\n", out);
    png_write_chunk(out, "IHDR", header, sizeof header);
    for (size_t i = 0; i < (size_t)image->colours; i++)
        colour_store(palette + 3 * i, image->palette[i]);
    if (!is_rgb)
        png_write_chunk(out, "PLTE", palette, 3 * (size_t)image->colours);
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

bool encode_png(FILE *out, struct image *image, int threads, struct error *error)
{
    struct bytes rows = {image->pixels, filter_rows(image)};
    write_header(out, image);
    if (!png_write_pixel_chunks(out, rows, threads, error))
        return false;
    png_write_chunk(out, "IEND", rows.data, 0);
    return true;
}

bool encode_png_to_memory(struct capture *png, struct image *image, struct error *error)
{
    return capture_open(png, error) && encode_png(png->stream, image, 1, error) &&
           capture_close(png, error);
}
