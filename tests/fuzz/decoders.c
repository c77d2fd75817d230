/* PNG, JPEG, GIF, BMP and PNM. An SVG would go to another program. */
#include "image/decoders.h"
#include "fuzz/fuzz.h"
#include "image/codec.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {data, size};
    struct decoding decoding = {.max_cells = fuzz_settings().hints.max_cells};
    struct image image;
    struct error error;
    if (!is_svg(file) && image_decode(file, &decoding, &image, &error))
        image_destroy(&image);
    return 0;
}
