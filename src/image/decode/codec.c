#include "image/decode/codec.h"

#include "base/memory.h"
#include "image/colour.h"
#include "image/decode/decoders.h"

#define REBUILD(package) "install " package " and build clew again, or " CONVERT_ADVICE

#ifdef WITH_JPEG
#define JPEG_FEATURE " jpeg"
#define JPEG_SUPPORT .decode = decode_jpeg
#else
#define JPEG_FEATURE ""
#define JPEG_SUPPORT .advice = REBUILD("libjpeg-dev")
#endif

#ifdef TIFF_LIBRARY
#define TIFF_FEATURE " tiff"
#define TIFF_SUPPORT .decode = decode_tiff, .list_pages = list_tiff_pages
#else
#define TIFF_FEATURE ""
#define TIFF_SUPPORT .advice = REBUILD("libtiff-dev")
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
    bool (*decode)(struct bytes file, struct image_builder *builder);
    bool (*list_pages)(struct bytes file, struct pages *pages, struct image_builder *builder);
    const char *advice; /* Where there is no decoder. */
} CODECS[] = {
    {"PNG", MAGIC(PNG_MAGIC), .decode = decode_png},
    {"JPEG", MAGIC(JPEG_MAGIC), JPEG_SUPPORT},
    {"GIF", MAGIC("GIF8?a"), GIF_SUPPORT},
    {"BMP", MAGIC("BM"), .confirm = is_bmp, .decode = decode_bmp},
    {"PNM", MAGIC("P"), .confirm = is_pnm, .decode = decode_pnm},
    {"SVG", MAGIC(""), .confirm = is_svg, .decode = decode_svg},
    {"WebP", MAGIC("RIFF????WEBP"), .decode = decode_webp},
    {"TIFF", MAGIC("II+\0"), TIFF_SUPPORT},
    {"TIFF", MAGIC("II*\0"), TIFF_SUPPORT},
    {"TIFF", MAGIC("MM\0*"), TIFF_SUPPORT},
    {"TIFF", MAGIC("MM\0+"), TIFF_SUPPORT},
    {"PDF", MAGIC(""), .confirm = is_pdf, .decode = decode_pdf, .list_pages = list_pdf_pages},
    {"AVIF", MAGIC("\0???ftypavi"), .decode = decode_heif},
    {"HEIC", MAGIC("\0???ftyphe"), .decode = decode_heif},
    {"HEIF", MAGIC("\0???ftypm?f1"), .decode = decode_heif},
    {"PostScript", MAGIC("%!PS"), .advice = "convert it with `ps2pdf FILE maze.pdf`"},
    {"JPEG XL", MAGIC("\xff\x0a"), .advice = "convert it with `djxl FILE maze.png`"},
    {"JPEG XL", MAGIC("\0\0\0\x0cJXL "), .advice = "convert it with `djxl FILE maze.png`"},
    {"JPEG 2000", MAGIC("\0\0\0\x0cjP  "), .advice = CONVERT_ADVICE},
    {"Photoshop", MAGIC("8BPS\0"),
     .advice = "convert it with ImageMagick: `convert 'FILE[0]' maze.png`"},
    {"GIMP", MAGIC("gimp xcf "),
     .advice = "convert it with ImageMagick: `convert FILE -flatten maze.png`"},
    {"QOI", MAGIC("qoif\0"), .advice = CONVERT_ADVICE},
    {"PAM", MAGIC("P7\nWIDTH "), .advice = CONVERT_ADVICE},
    {"XPM", MAGIC("/* XPM */"), .advice = CONVERT_ADVICE},
    {"ICO", MAGIC("\0\0\1\0"), .advice = CONVERT_ADVICE},
    {"gzip", MAGIC("\x1f\x8b"), .advice = "unpack it with `gzip -dc FILE | clew`"},
    {"zip", MAGIC("PK\3\4"), .advice = "unpack it with `unzip FILE`"},
};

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

bool image_list_pages(struct bytes file, struct pages *pages, struct error *error)
{
    const struct codec *codec = codec_of(file);
    if (!codec || !codec->list_pages)
        return true;
    struct image_builder builder = {.format = codec->name, .error = error};
    if (!codec->list_pages(file, pages, &builder))
        return false;
    return pages->count > 0 || builder_fail_damaged(&builder, "it has no pages");
}

static bool run_decoder(const struct codec *codec, struct bytes file,
                        const struct decoding *decoding, struct image *image, struct error *error)
{
    const struct image_builder fresh = {
        .format = codec->name, .decoding = decoding, .background = WHITE, .error = error};
    struct image_builder builder = fresh;
    bool ok = codec->decode(file, &builder);
    /* Reading the rare picture twice spares all the others an alpha channel. */
    if (ok && !decoding->always_over_white && builder_needs_dark_background(&builder)) {
        builder_destroy(&builder);
        builder = fresh;
        builder.background = BLACK;
        ok = codec->decode(file, &builder);
    }
    if (ok) {
        *image = builder.image;
        builder.image = (struct image){0};
    }
    builder_destroy(&builder);
    return ok;
}

bool image_decode(struct bytes file, const struct decoding *decoding, struct image *image,
                  struct error *error)
{
    *image = (struct image){0};
    const struct codec *codec = codec_of(file);
    if (!codec)
        return fail(error, "this is not a picture in any format that clew knows; " CONVERT_ADVICE);
    if (!codec->decode)
        return fail(error, "this clew cannot read %s files; %s", codec->name, codec->advice);
    if (decoding->pages)
        return run_decoder(codec, file, decoding, image, error);

    struct pages pages = {0};
    struct decoding first_page = *decoding;
    first_page.pages = &pages;
    bool ok = image_list_pages(file, &pages, error) &&
              run_decoder(codec, file, &first_page, image, error);
    pages_destroy(&pages);
    return ok;
}

const char *image_features(void)
{
    return "png" JPEG_FEATURE GIF_FEATURE " bmp pnm svg pdf webp" TIFF_FEATURE
           " heic avif" DEFLATE_FEATURE;
}
