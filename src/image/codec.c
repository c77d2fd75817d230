#include "image/codec.h"

#include <string.h>

#include "base/memory.h"
#include "image/colour.h"
#include "image/decoders.h"

#define REBUILD(package) "install " package " and build clew again, or " CONVERT

#ifdef WITH_JPEG
#define JPEG_FEATURE " jpeg"
#define JPEG_SUPPORT .decode = decode_jpeg
#else
#define JPEG_FEATURE ""
#define JPEG_SUPPORT .advice = REBUILD("libjpeg-dev")
#endif

#ifdef WITH_GIF
#define GIF_FEATURE " gif"
#define GIF_SUPPORT .decode = decode_gif
#else
#define GIF_FEATURE ""
#define GIF_SUPPORT .advice = REBUILD("libgif-dev")
#endif

#ifdef WITH_DEFLATE
#define DEFLATE_FEATURE " libdeflate"
#else
#define DEFLATE_FEATURE ""
#endif

/* The bytes that a file starts with, where ? stands for any. */
#define MAGIC(text) .magic = {(const uint8_t *)(text), sizeof(text) - 1}

static const struct codec {
    const char *name;
    struct bytes magic;
    bool (*confirm)(struct bytes file); /* A closer look, or NULL. */
    bool (*decode)(struct bytes file, struct intake *intake);
    const char *advice; /* Where there is no decoder. */
} CODECS[] = {
    {"PNG", MAGIC("\x89PNG"), .decode = decode_png},
    {"JPEG", MAGIC("\xff\xd8\xff"), JPEG_SUPPORT},
    {"GIF", MAGIC("GIF8?a"), GIF_SUPPORT},
    {"BMP", MAGIC("BM"), .confirm = is_bmp, .decode = decode_bmp},
    {"PNM", MAGIC("P"), .confirm = is_pnm, .decode = decode_pnm},
    {"SVG", MAGIC(""), .confirm = is_svg, .decode = decode_svg},
    {"WebP", MAGIC("RIFF????WEBP"), .advice = "convert it with `dwebp FILE -o maze.png`"},
    {"TIFF", MAGIC("II+\0"), .advice = CONVERT},
    {"TIFF", MAGIC("II*\0"), .advice = CONVERT},
    {"TIFF", MAGIC("MM\0*"), .advice = CONVERT},
    {"TIFF", MAGIC("MM\0+"), .advice = CONVERT},
    {"PDF", MAGIC("%PDF-"), .advice = "convert it with `pdftoppm -png -singlefile FILE maze`"},
    {"PostScript", MAGIC("%!PS"), .advice = CONVERT},
    {"AVIF", MAGIC("\0???ftypavi"), .advice = "convert it with `avifdec FILE maze.png`"},
    {"HEIC", MAGIC("\0???ftyphe"), .advice = "convert it with `heif-convert FILE maze.png`"},
    {"HEIF", MAGIC("\0???ftypm?f1"), .advice = "convert it with `heif-convert FILE maze.png`"},
    {"JPEG XL", MAGIC("\xff\x0a"), .advice = "convert it with `djxl FILE maze.png`"},
    {"JPEG XL", MAGIC("\0\0\0\x0cJXL "), .advice = "convert it with `djxl FILE maze.png`"},
    {"JPEG 2000", MAGIC("\0\0\0\x0cjP  "), .advice = CONVERT},
    {"Photoshop", MAGIC("8BPS\0"), .advice = "convert it with `magick 'FILE[0]' maze.png`"},
    {"GIMP", MAGIC("gimp xcf "), .advice = "convert it with `magick FILE -flatten maze.png`"},
    {"QOI", MAGIC("qoif\0"), .advice = CONVERT},
    {"PAM", MAGIC("P7\nWIDTH "), .advice = CONVERT},
    {"XPM", MAGIC("/* XPM */"), .advice = CONVERT},
    {"ICO", MAGIC("\0\0\1\0"), .advice = CONVERT},
    {"gzip", MAGIC("\x1f\x8b"), .advice = "unpack it with `gzip -dc FILE | clew`"},
    {"zip", MAGIC("PK\3\4"), .advice = "unpack it with `unzip FILE`"},
};

bool take_bytes(struct bytes *rest, void *taken, size_t size)
{
    if (size > rest->size)
        return false;
    memcpy(taken, rest->data, size);
    *rest = (struct bytes){rest->data + size, rest->size - size};
    return true;
}

uint32_t number_at(struct bytes file, size_t offset, size_t size, bool big_endian)
{
    if (offset > file.size || size > file.size - offset)
        return 0;
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | file.data[offset + (big_endian ? i : size - 1 - i)];
    return number;
}

static bool has_magic(struct bytes file, struct bytes magic)
{
    for (size_t i = 0; i < magic.size; i++) {
        if (i == file.size || (magic.data[i] != '?' && magic.data[i] != file.data[i]))
            return false;
    }
    return true;
}

static const struct codec *codec_of(struct bytes file)
{
    for (const struct codec *codec = CODECS; codec < CODECS + COUNT_OF(CODECS); codec++) {
        if (has_magic(file, codec->magic) && (!codec->confirm || codec->confirm(file)))
            return codec;
    }
    return NULL;
}

bool image_has_known_format(struct bytes file)
{
    return codec_of(file) != NULL;
}

bool image_decode(struct bytes file, const struct decoding *decoding, struct image *image,
                  struct error *error)
{
    *image = (struct image){0};
    const struct codec *codec = codec_of(file);
    if (!codec)
        return fail(error, "this is not a picture in any format that clew knows; " CONVERT);
    if (!codec->decode)
        return fail(error, "this clew cannot read %s files; %s", codec->name, codec->advice);

    const struct intake fresh = {
        .format = codec->name, .max_cells = decoding->max_cells, .backdrop = WHITE, .error = error};
    struct intake intake = fresh;
    bool ok = codec->decode(file, &intake);
    /* Reading the rare picture twice spares all the others an alpha channel. */
    if (ok && !decoding->always_over_white && intake_needs_dark_backdrop(&intake)) {
        intake_destroy(&intake);
        intake = fresh;
        intake.backdrop = BLACK;
        ok = codec->decode(file, &intake);
    }
    if (ok) {
        *image = intake.image;
        intake.image = (struct image){0};
    }
    intake_destroy(&intake);
    return ok;
}

const char *image_features(void)
{
    return "png" JPEG_FEATURE GIF_FEATURE " bmp pnm svg" DEFLATE_FEATURE;
}
