/* NumPy arrays. An input is what follows the magic string. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t MAGIC[] = {0x93, 'N', 'U', 'M', 'P', 'Y'};
    uint8_t *file = malloc(sizeof MAGIC + size);
    if (!file)
        return 0;
    memcpy(file, MAGIC, sizeof MAGIC);
    memcpy(file + sizeof MAGIC, data, size);
    fuzz_map(file, sizeof MAGIC + size);
    free(file);
    return 0;
}
