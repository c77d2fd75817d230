/* Tiled maps, as XML and as JSON. */
#include "formats/levels/level_readers.h"
#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {data, size};
    if (TMX_READER.recognises(file) || TILED_JSON_READER.recognises(file))
        fuzz_map(data, size);
    return 0;
}
