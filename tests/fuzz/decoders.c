/* The decoders, and what is read of a file before it goes to a converter. No converter is found. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "image/decode/codec.h"
#include "image/decode/decoders.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {data, size};
    struct decoding decoding = {.max_cells = fuzz_settings().hints.max_cells};
    struct image image;
    struct error error;
    setenv("PATH", "/nonexistent", 1);
    if (!is_svg(file) && image_decode(file, &decoding, &image, &error))
        image_destroy(&image);
    return 0;
}
