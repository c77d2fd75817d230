#include "image/decode/converters.h"

const struct converter CONVERTERS[CONVERTER_COUNT] = {
    [RSVG_CONVERT] = {"SVG", "rsvg-convert", "librsvg2-bin", "FILE -o maze.png"},
    [PDFINFO] = {"PDF", "pdfinfo", "poppler-utils", "FILE"},
    [PDFTOPPM] = {"PDF", "pdftoppm", "poppler-utils", "-png FILE maze"},
    [DWEBP] = {"WebP", "dwebp", "webp", "FILE -o maze.png"},
    [HEIF_CONVERT] = {"HEIC or AVIF", "heif-convert", "libheif-examples", "FILE maze.png"},
};

bool decode_converted(const struct conversion *conversion,
                      bool (*decode)(struct bytes file, struct image_builder *builder),
                      struct image_builder *builder)
{
    struct input output;
    bool ok = converter_run(conversion, &output, builder->error) && decode(output.bytes, builder);
    input_destroy(&output);
    return ok;
}
