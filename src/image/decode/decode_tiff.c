/* TIFF, through libtiff. The library is loaded when the first TIFF is met. */
#include "image/decode/decoders.h"

#ifdef TIFF_LIBRARY

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <tiffio.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/samples.h"
#include "image/colour.h"
#include "image/decode/exif.h"

#define LIBTIFF_FUNCTIONS(X)                                                                       \
    X(TIFFClientOpen)                                                                              \
    X(TIFFClose)                                                                                   \
    X(TIFFSetErrorHandler)                                                                         \
    X(TIFFSetWarningHandler)                                                                       \
    X(TIFFGetFieldDefaulted)                                                                       \
    X(TIFFReadDirectory)                                                                           \
    X(TIFFLastDirectory)                                                                           \
    X(TIFFCurrentDirOffset)                                                                        \
    X(TIFFSetSubDirectory)                                                                         \
    X(TIFFReadRGBAImageOriented)                                                                   \
    X(TIFFIsTiled) X(TIFFReadScanline) X(TIFFReadTile) X(TIFFFindField) X(TIFFFieldPassCount)

enum { NO_DATA_SIZE = 64 };

static struct {
#define POINTER_TO(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    LIBTIFF_FUNCTIONS(POINTER_TO)
    bool is_loaded;
} library;

static void load_library(void)
{
    void *handle = dlopen(TIFF_LIBRARY, RTLD_LAZY);
    if (!handle)
        return;
#define LOAD(name)                                                                                 \
    if (!(*(void **)&library.name = dlsym(handle, #name)))                                         \
        return;
    LIBTIFF_FUNCTIONS(LOAD)
    library.TIFFSetErrorHandler(NULL);
    library.TIFFSetWarningHandler(NULL);
    library.is_loaded = true;
}

/* A file in memory, as libtiff reads it. */
struct stream {
    struct bytes file;
    uint64_t position;
};

static tmsize_t read_stream(thandle_t handle, void *buffer, tmsize_t wanted)
{
    struct stream *stream = handle;
    if (stream->position >= stream->file.size)
        return 0;
    size_t left = stream->file.size - (size_t)stream->position;
    size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(buffer, stream->file.data + stream->position, size);
    stream->position += size;
    return (tmsize_t)size;
}

static toff_t stream_size(thandle_t handle)
{
    return ((const struct stream *)handle)->file.size;
}

static toff_t seek_stream(thandle_t handle, toff_t offset, int from)
{
    struct stream *stream = handle;
    if (from != SEEK_SET)
        offset += from == SEEK_CUR ? stream->position : stream->file.size;
    return stream->position = offset;
}

static int close_stream(thandle_t handle)
{
    (void)handle;
    return 0;
}

static TIFF *open_tiff(struct stream *stream, struct image_builder *builder)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!library.is_loaded) {
        error_set(builder->error, "reading TIFF needs %s; install libtiff, and build clew again",
                  TIFF_LIBRARY);
        return NULL;
    }
    /* Nothing is written, so any function serves for that. */
    TIFF *tiff = library.TIFFClientOpen("", "rm", stream, read_stream, read_stream, seek_stream,
                                        close_stream, stream_size, NULL, NULL);
    if (!tiff)
        builder_fail_truncated(builder);
    return tiff;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag)
{
    uint32_t value = 0;
    library.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint16_t short_tag(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    library.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static bool add_pages(TIFF *tiff, struct pages *pages, struct image_builder *builder)
{
    for (;;) {
        struct page_entry page = {.directory = (size_t)library.TIFFCurrentDirOffset(tiff)};
        bool is_page =
            !(long_tag(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
        if (is_page && !pages_add(pages, page, builder->error))
            return false;
        if (library.TIFFLastDirectory(tiff))
            return true;
        if (!library.TIFFReadDirectory(tiff))
            return builder_fail_damaged(builder, "a page is missing, or the pages form a loop");
    }
}

bool list_tiff_pages(struct bytes file, struct pages *pages, struct image_builder *builder)
{
    struct stream stream = {file, 0};
    TIFF *tiff = open_tiff(&stream, builder);
    if (!tiff)
        return false;
    bool ok = add_pages(tiff, pages, builder);
    library.TIFFClose(tiff);
    return ok;
}

/* libtiff has multiplied the colours by their alpha. */
static void store_pixel(uint8_t *pixel, uint32_t packed)
{
    int alpha = pixel[RGB_BYTES] = (uint8_t)TIFFGetA(packed);
    for (int i = 0; i < RGB_BYTES; i++, packed >>= 8) {
        pixel[i] = (uint8_t)packed;
        if (alpha > 0 && alpha < OPAQUE)
            pixel[i] = (uint8_t)min_int(pixel[i] * OPAQUE / alpha, UINT8_MAX);
    }
}

static bool fail_on_pixels(struct image_builder *builder)
{
    return builder_fail_damaged(builder,
                                "its pixels are cut short, or in a form that libtiff lacks");
}

/* libtiff turns only some orientations, so it is asked for the one that the file has. */
static bool read_colours(TIFF *tiff, int width, int height, struct image_builder *builder)
{
    uint16_t orientation = short_tag(tiff, TIFFTAG_ORIENTATION);
    uint32_t *pixels = allocate((size_t)width * (size_t)height, sizeof *pixels, builder->error);
    if (!pixels)
        return false;
    bool is_read = library.TIFFReadRGBAImageOriented(tiff, (uint32_t)width, (uint32_t)height,
                                                     pixels, orientation, true);
    bool ok = is_read ? builder_begin_rows(builder, width, height) : fail_on_pixels(builder);
    const uint32_t *next = pixels;
    for (int y = 0; ok && y < height; y++) {
        for (int x = 0; x < width; x++)
            store_pixel(builder->samples + (size_t)x * RGBA_BYTES, *next++);
        ok = builder_add_row(builder, builder->samples, RGBA_BYTES);
    }
    free(pixels);
    return ok && exif_turn_upright(&builder->image, orientation, builder->error);
}

/* GDAL writes it as text. Only some versions of libtiff know the tag, and the others give it with
 * its length. */
static double find_no_data(TIFF *tiff, struct sample_type type)
{
    const TIFFField *field = library.TIFFFindField(tiff, TIFFTAG_GDAL_NODATA, TIFF_ANY);
    const char *text = NULL;
    uint32_t length = NO_DATA_SIZE;
    if (field && library.TIFFFieldPassCount(field))
        library.TIFFGetFieldDefaulted(tiff, TIFFTAG_GDAL_NODATA, &length, &text);
    else if (field)
        library.TIFFGetFieldDefaulted(tiff, TIFFTAG_GDAL_NODATA, &text);
    char copy[NO_DATA_SIZE];
    snprintf(copy, sizeof copy, "%.*s", (int)(length % INT32_MAX), text ? text : "nan");
    bool is_single = type.kind == 'f' && type.size == 4;
    return is_single ? strtof(copy, NULL) : strtod(copy, NULL);
}

/* Reads the tile of that size at `left` and `top`, or the row there if the file has no tiles. */
static bool read_tile(TIFF *tiff, struct sample_type type, int left, int top,
                      const uint32_t size[2], uint8_t *bytes, struct image_builder *builder)
{
    const struct image *image = &builder->image;
    bool is_read = library.TIFFIsTiled(tiff)
                       ? library.TIFFReadTile(tiff, bytes, (uint32_t)left, (uint32_t)top, 0, 0) > 0
                       : library.TIFFReadScanline(tiff, bytes, (uint32_t)top, 0) > 0;
    if (!is_read)
        return fail_on_pixels(builder);
    for (int y = top; y < image->height && y - top < (int)size[1];
         y++, bytes += (size_t)size[0] * (size_t)type.size) {
        double *levels = *builder->decoding->levels + (size_t)y * (size_t)image->width + left;
        samples_read(type, bytes, (size_t)type.size, min_int((int)size[0], image->width - left),
                     levels);
    }
    return true;
}

/* The picture to draw on: black where there is no cost, and white at the highest. */
static bool paint_levels(const double *levels, struct image_builder *builder)
{
    const struct image *image = &builder->image;
    double highest = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        highest = isfinite(levels[i]) ? fmax(highest, levels[i]) : highest;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, levels++)
            if (*levels > 0 && *levels <= highest)
                image_row(image, y)[x] = (uint8_t)ceil(*levels / highest * UINT8_MAX);
    return builder_set_greys(builder, NULL, PALETTE_SIZE);
}

static bool read_levels(TIFF *tiff, struct sample_type type, int width, int height,
                        struct image_builder *builder)
{
    bool is_tiled = library.TIFFIsTiled(tiff);
    uint32_t across = is_tiled ? long_tag(tiff, TIFFTAG_TILEWIDTH) : (uint32_t)width;
    uint32_t down = is_tiled ? long_tag(tiff, TIFFTAG_TILELENGTH) : 1;
    double **levels = builder->decoding->levels;
    if (!builder_check_size(builder, across, down, UINT64_MAX) ||
        !image_create(&builder->image, width, height, 8, builder->error) ||
        !(*levels = allocate((size_t)width * (size_t)height, sizeof **levels, builder->error)))
        return false;

    uint8_t *bytes = allocate((size_t)across * down, (size_t)type.size, builder->error);
    bool ok = bytes != NULL;
    for (int y = 0; ok && y < height; y += (int)down)
        for (int x = 0; ok && x < width; x += (int)across)
            ok = read_tile(tiff, type, x, y, (const uint32_t[]){across, down}, bytes, builder);
    free(bytes);
    double no_data = find_no_data(tiff, type);
    for (size_t i = 0; ok && i < (size_t)width * (size_t)height; i++)
        if ((*levels)[i] == no_data)
            (*levels)[i] = NAN;
    return ok && paint_levels(*levels, builder);
}

static bool read_page(TIFF *tiff, struct image_builder *builder)
{
    uint32_t width = long_tag(tiff, TIFFTAG_IMAGEWIDTH),
             height = long_tag(tiff, TIFFTAG_IMAGELENGTH);
    if (!builder_check_size(builder, width, height, UINT64_MAX))
        return false;
    int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE),
        format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT);
    bool is_signed = format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_IEEEFP;
    bool is_one_number = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL) == 1 &&
                         short_tag(tiff, TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_MINISBLACK;
    bool is_picture = !is_signed && bits <= 16;
    bool has_no_data = !isnan(find_no_data(tiff, (struct sample_type){0}));
    bool wants_levels = builder->decoding->levels && is_one_number && (bits > 8 || has_no_data);
    if (is_picture && !wants_levels)
        return read_colours(tiff, (int)width, (int)height, builder);
    if (!builder->decoding->levels)
        return fail(builder->error,
                    "this TIFF holds numbers, and no picture; --as costs reads them as costs");
    struct sample_type type = {format <= SAMPLEFORMAT_IEEEFP ? " uif"[format] : ' ',
                               bits % 8 ? 0 : bits / 8, false};
    if (!is_one_number || !sample_type_is_known(type))
        return fail(builder->error,
                    "cannot read the numbers of this TIFF; save one band as 32-bit floats");
    return read_levels(tiff, type, (int)width, (int)height, builder);
}

bool decode_tiff(struct bytes file, struct image_builder *builder)
{
    const struct decoding *decoding = builder->decoding;
    struct stream stream = {file, 0};
    TIFF *tiff = open_tiff(&stream, builder);
    if (!tiff)
        return false;
    bool is_found =
        library.TIFFSetSubDirectory(tiff, decoding->pages->items[decoding->page].directory);
    bool ok = is_found ? read_page(tiff, builder) : builder_fail_truncated(builder);
    library.TIFFClose(tiff);
    return ok;
}

#endif
