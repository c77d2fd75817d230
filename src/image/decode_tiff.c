/* TIFF and BigTIFF, through tifftopnm. That program converts every page, turns some orientations
 * wrongly, and fills a missing strip with black. So the tags are read here, and the program gets a
 * copy that is patched to have one page and no orientation. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "image/colour.h"
#include "image/converters.h"
#include "image/decoders.h"
#include "image/exif.h"

enum tiff_tag {
    TAG_SUBFILE = 254,
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_COMPRESSION = 259,
    TAG_PHOTOMETRIC = 262,
    TAG_STRIP_OFFSETS = 273,
    TAG_ORIENTATION = 274,
    TAG_SAMPLES = 277,
    TAG_STRIP_SIZES = 279,
    TAG_TILE_OFFSETS = 324,
    TAG_TILE_SIZES = 325,
    TAG_EXTRA_SAMPLES = 338,
    TAG_JPEG_TABLES = 347,
};
enum { TYPE_SHORT = 3, TYPE_BYTES = 7, TYPE_LONG8 = 16 };
enum { COMPRESSION_JPEG = 7, PHOTOMETRIC_CMYK = 5, PHOTOMETRIC_YCBCR = 6 };
enum { BIGTIFF_VERSION = 43, THUMBNAIL_OR_MASK = 1 | 4, UPRIGHT = 1 };

struct tiff {
    struct bytes file;
    bool big_endian;
    size_t word; /* The size of an offset, and also the place of the first one. */
};

/* The numbers of one tag. */
struct tiff_values {
    uint64_t count;
    size_t at, size;
};

static struct tiff tiff_of(struct bytes file)
{
    bool big_endian = has_prefix(file, "M");
    return (struct tiff){file, big_endian,
                         number_at(file, 2, 2, big_endian) == BIGTIFF_VERSION ? 8 : 4};
}

/* No file has as many as 2^32 of anything that clew can read, so more counts as that. */
static uint32_t tiff_number(const struct tiff *tiff, size_t at, size_t size)
{
    if (size <= 4)
        return number_at(tiff->file, at, size, tiff->big_endian);
    size_t high = tiff->big_endian ? 0 : 4;
    if (number_at(tiff->file, at + high, 4, false) != 0)
        return UINT32_MAX;
    return number_at(tiff->file, at + 4 - high, 4, tiff->big_endian);
}

static size_t entry_size(const struct tiff *tiff)
{
    return 4 + 2 * tiff->word;
}

static size_t first_entry(const struct tiff *tiff, size_t directory)
{
    return directory + (tiff->word == 8 ? 8 : 2);
}

/* Where the entries end, and the offset of the next directory is. */
static uint64_t link_of(const struct tiff *tiff, size_t directory)
{
    size_t first = first_entry(tiff, directory);
    return first + (uint64_t)tiff_number(tiff, directory, first - directory) * entry_size(tiff);
}

static struct tiff_values find_tag(const struct tiff *tiff, size_t directory, enum tiff_tag tag)
{
    uint64_t end = link_of(tiff, directory);
    for (size_t at = first_entry(tiff, directory); at < end; at += entry_size(tiff)) {
        if (tiff_number(tiff, at, 2) != (uint32_t)tag)
            continue;
        uint32_t type = tiff_number(tiff, at + 2, 2);
        struct tiff_values values = {tiff_number(tiff, at + 4, tiff->word), at + 4 + tiff->word, 4};
        if (type == TYPE_BYTES)
            values.size = 1;
        else if (type == TYPE_SHORT)
            values.size = 2;
        else if (type == TYPE_LONG8)
            values.size = 8;
        if (values.count * values.size > tiff->word)
            values.at = tiff_number(tiff, values.at, tiff->word);
        return values;
    }
    return (struct tiff_values){0};
}

static uint32_t value_at(const struct tiff *tiff, struct tiff_values values, size_t index)
{
    return tiff_number(tiff, values.at + index * values.size, values.size);
}

/* The tag's first number, or 0. */
static uint32_t tag_value(const struct tiff *tiff, size_t directory, enum tiff_tag tag)
{
    struct tiff_values values = find_tag(tiff, directory, tag);
    return values.count > 0 ? value_at(tiff, values, 0) : 0;
}

static bool is_in_file(const struct tiff *tiff, struct tiff_values values)
{
    return values.at + values.count * values.size <= tiff->file.size;
}

/* Whether all the strips, or all the tiles, lie within the file. */
static bool has_pieces(const struct tiff *tiff, size_t directory, enum tiff_tag offsets_tag,
                       enum tiff_tag sizes_tag)
{
    struct tiff_values offsets = find_tag(tiff, directory, offsets_tag),
                       sizes = find_tag(tiff, directory, sizes_tag);
    if (!is_in_file(tiff, offsets) || !is_in_file(tiff, sizes))
        return false;
    for (size_t i = 0; i < offsets.count && i < sizes.count; i++) {
        if ((uint64_t)value_at(tiff, offsets, i) + value_at(tiff, sizes, i) > tiff->file.size)
            return false;
    }
    return true;
}

bool list_tiff_pages(struct bytes file, struct pages *pages, struct image_builder *builder)
{
    struct tiff tiff = tiff_of(file);
    uint64_t listed = 0; /* Bytes. Directories that do not repeat add up to less than the file. */
    if (file.size < 2 * tiff.word)
        return builder_fail_truncated(builder);
    for (size_t directory = tiff_number(&tiff, tiff.word, tiff.word); directory != 0;) {
        uint64_t link = link_of(&tiff, directory);
        if (link + tiff.word > file.size)
            return builder_fail_truncated(builder);
        listed += link - directory;
        if (listed > file.size)
            return builder_fail_damaged(builder, "its pages form a loop");
        bool is_page = !(tag_value(&tiff, directory, TAG_SUBFILE) & THUMBNAIL_OR_MASK);
        if (is_page &&
            !pages_add(pages, (struct page_entry){.directory = directory}, builder->error))
            return false;
        directory = tiff_number(&tiff, (size_t)link, tiff.word);
    }
    return (pages->copy = converter_seekable_copy(file, builder->error)) != NULL;
}

static bool patch(const struct tiff *tiff, uint64_t at, size_t size, uint64_t value,
                  struct image_builder *builder)
{
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++)
        bytes[tiff->big_endian ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
    if (pwrite(fileno(builder->decoding->pages->copy), bytes, size, (off_t)at) != (ssize_t)size)
        return fail(builder->error, "cannot write a temporary file: %s", strerror(errno));
    return true;
}

static bool isolate_page(const struct tiff *tiff, size_t directory, struct image_builder *builder)
{
    struct tiff_values orientation = find_tag(tiff, directory, TAG_ORIENTATION);
    if (orientation.count == 1 && is_in_file(tiff, orientation) &&
        !patch(tiff, orientation.at, orientation.size, UPRIGHT, builder))
        return false;
    return patch(tiff, tiff->word, tiff->word, directory, builder) &&
           patch(tiff, link_of(tiff, directory), tiff->word, 0, builder);
}

/* `option` may be NULL. */
static bool convert(const char *option, struct image_builder *builder)
{
    struct conversion conversion = {
        &CONVERTERS[TIFFTOPNM], {"-quiet", option}, .seekable = builder->decoding->pages->copy};
    return decode_converted(&conversion, decode_pnm, builder);
}

/* libtiff has multiplied the colours by their alpha. */
static bool join_alpha(const struct image *colours, const struct image *alphas,
                       struct image_builder *builder)
{
    if (colours->width != alphas->width || colours->height != alphas->height)
        return builder_fail_damaged(builder, "its transparency has another size");
    bool ok = builder_begin_rows(builder, colours->width, colours->height);
    for (int y = 0; ok && y < colours->height; y++) {
        uint8_t *pixel = builder->samples;
        for (int x = 0; x < colours->width; x++, pixel += RGBA_BYTES) {
            int alpha = pixel[RGB_BYTES] = (uint8_t)image_colour(alphas, x, y);
            colour_store(pixel, image_colour(colours, x, y));
            for (int i = 0; i < RGB_BYTES && alpha > 0 && alpha < OPAQUE; i++)
                pixel[i] = (uint8_t)min_int(pixel[i] * OPAQUE / alpha, UINT8_MAX);
        }
        ok = builder_add_row(builder, builder->samples, RGBA_BYTES);
    }
    return ok;
}

/* The program writes either the colours or the alphas. */
static bool convert_with_alpha(struct image_builder *builder)
{
    struct image_builder colours = *builder, alphas = *builder;
    bool ok = convert(NULL, &colours) && convert("-alphaout=-", &alphas) &&
              join_alpha(&colours.image, &alphas.image, builder);
    builder_destroy(&colours);
    builder_destroy(&alphas);
    return ok;
}

/* Joins the tables that all strips share, less their end marker, to a strip less its start marker.
 */
static bool decode_jpeg_strip(struct bytes tables, struct bytes strip, struct image *image,
                              struct image_builder *builder)
{
    enum { MARKER = 2, MAX_TABLES = 1 << 13 }; /* All that a JPEG can use take under 3 KB. */
    if (strip.size < MARKER || tables.size > MAX_TABLES)
        return builder_fail_damaged(builder, "a strip is not a JPEG");
    if (tables.size > MARKER) {
        tables.size -= MARKER;
        skip_bytes(&strip, MARKER);
    }
    uint8_t *whole = allocate_raw(tables.size + strip.size, 1, builder->error);
    if (!whole)
        return false;
    memcpy(whole, tables.data, tables.size);
    memcpy(whole + tables.size, strip.data, strip.size);
    struct image_builder part = {
        .format = builder->format, .decoding = builder->decoding, .error = builder->error};
#ifdef WITH_JPEG
    bool ok = decode_jpeg((struct bytes){whole, tables.size + strip.size}, &part);
#else
    bool ok = fail(part.error, "this clew cannot read a TIFF that holds JPEG; " CONVERT_ADVICE);
#endif
    *image = part.image;
    part.image = (struct image){0};
    builder_destroy(&part);
    free(whole);
    return ok;
}

static bool add_strip(const struct image *strip, struct image_builder *builder)
{
    if (strip->width != builder->image.width)
        return builder_fail_damaged(builder, "a strip has the wrong width");
    for (int y = 0; y < strip->height && builder->rows < builder->image.height; y++) {
        for (int x = 0; x < strip->width; x++)
            colour_store(builder->samples + (size_t)x * RGB_BYTES, image_colour(strip, x, y));
        if (!builder_add_row(builder, builder->samples, RGB_BYTES))
            return false;
    }
    return true;
}

/* Colour scanners write this form, which tifftopnm refuses. */
static bool decode_jpeg_strips(const struct tiff *tiff, size_t directory,
                               struct image_builder *builder)
{
    struct tiff_values offsets = find_tag(tiff, directory, TAG_STRIP_OFFSETS);
    struct tiff_values sizes = find_tag(tiff, directory, TAG_STRIP_SIZES);
    struct tiff_values shared = find_tag(tiff, directory, TAG_JPEG_TABLES);
    if (!is_in_file(tiff, shared))
        return builder_fail_truncated(builder);
    struct bytes tables = {tiff->file.data + shared.at, (size_t)shared.count};
    bool ok = builder_begin_rows(builder, (int)tag_value(tiff, directory, TAG_WIDTH),
                                 (int)tag_value(tiff, directory, TAG_HEIGHT));
    for (size_t i = 0; ok && builder->rows < builder->image.height; i++) {
        if (i == offsets.count || i == sizes.count)
            return builder_fail_truncated(builder);
        struct bytes strip = {tiff->file.data + value_at(tiff, offsets, i),
                              value_at(tiff, sizes, i)};
        struct image rows = {0};
        ok = decode_jpeg_strip(tables, strip, &rows, builder) && add_strip(&rows, builder);
        image_destroy(&rows);
    }
    return ok;
}

static bool decode_page(const struct tiff *tiff, size_t directory, struct image_builder *builder)
{
    uint32_t photometric = tag_value(tiff, directory, TAG_PHOTOMETRIC);
    bool is_jpeg = tag_value(tiff, directory, TAG_COMPRESSION) == COMPRESSION_JPEG;
    bool has_strips = find_tag(tiff, directory, TAG_STRIP_OFFSETS).count > 0;
    if (photometric == PHOTOMETRIC_YCBCR && is_jpeg && has_strips)
        return decode_jpeg_strips(tiff, directory, builder);
    if (photometric > PHOTOMETRIC_CMYK || tag_value(tiff, directory, TAG_SAMPLES) == 2)
        return fail(builder->error,
                    "cannot read a TIFF in YCbCr, Lab, or grey with transparency; " CONVERT_ADVICE);
    if (!isolate_page(tiff, directory, builder))
        return false;
    bool has_alpha = tag_value(tiff, directory, TAG_EXTRA_SAMPLES) != 0;
    return has_alpha ? convert_with_alpha(builder) : convert(NULL, builder);
}

bool decode_tiff(struct bytes file, struct image_builder *builder)
{
    struct tiff tiff = tiff_of(file);
    size_t directory = builder->decoding->pages->items[builder->decoding->page].directory;
    if (!has_pieces(&tiff, directory, TAG_STRIP_OFFSETS, TAG_STRIP_SIZES) ||
        !has_pieces(&tiff, directory, TAG_TILE_OFFSETS, TAG_TILE_SIZES))
        return builder_fail_truncated(builder);
    uint32_t width = tag_value(&tiff, directory, TAG_WIDTH),
             height = tag_value(&tiff, directory, TAG_HEIGHT);
    return builder_check_size(builder, width, height, UINT64_MAX) &&
           decode_page(&tiff, directory, builder) &&
           exif_turn_upright(&builder->image, tag_value(&tiff, directory, TAG_ORIENTATION),
                             builder->error);
}
