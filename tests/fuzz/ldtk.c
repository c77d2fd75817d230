/* LDtk projects and level files. */
#include "formats/levels/level_readers.h"
#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (LDTK_READER.recognises((struct bytes){data, size}))
        fuzz_map(data, size);
    return 0;
}
