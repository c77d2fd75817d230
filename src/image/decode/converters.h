/* The programs that decode pictures for clew. Linking their libraries would slow every start. */
#ifndef CLEW_IMAGE_DECODE_CONVERTERS_H
#define CLEW_IMAGE_DECODE_CONVERTERS_H

#include "base/converter.h"
#include "image/decode/builder.h"

enum { MAX_DRAWN_SIDE = 8192 }; /* For an SVG or a PDF. Its pixels then take at most 256 MB. */

enum converter_name { RSVG_CONVERT, PDFINFO, PDFTOPPM, DWEBP, HEIF_CONVERT, CONVERTER_COUNT };

extern const struct converter CONVERTERS[CONVERTER_COUNT];

/* Runs a converter, and decodes what it writes. */
bool decode_converted(const struct conversion *conversion,
                      bool (*decode)(struct bytes file, struct image_builder *builder),
                      struct image_builder *builder);

#endif
