/* Recognising and drawing. PNM has no checksum, so every change to it reaches the pixels. */
#include "fuzz/fuzz.h"
#include "image/decode/decoders.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 'P' && is_pnm((struct bytes){data, size}))
        fuzz_map(data, size);
    return 0;
}
