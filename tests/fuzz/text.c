/* Every dialect of text, as a map and as a layer. */
#include "text/text.h"
#include "fuzz/fuzz.h"
#include "image/decode/codec.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes text = {data, size};
    struct layer layer = {0};
    struct error error;
    if (image_has_known_format(text))
        return 0;
    text_read_layer(text, fuzz_settings().hints.max_cells, &layer, &error);
    layer_destroy(&layer);
    fuzz_map(data, size);
    return 0;
}
