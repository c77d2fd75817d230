/* Runs a fuzz target on the files named, so that past findings are tests without libFuzzer.
 * The linker takes this main() only for a program that has none. */
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "fuzz/fuzz.h"

/* A copy of exactly the input's size lets a sanitizer see a read past its end. */
static bool replay(const char *path, struct error *error)
{
    struct input input = {0};
    if (!input_read(&input, path, SIZE_MAX / 2, error))
        return false;
    uint8_t *copy = allocate(input.bytes.size, 1, error);
    bool ok = copy;
    if (ok) {
        memcpy(copy, input.bytes.data, input.bytes.size);
        LLVMFuzzerTestOneInput(copy, input.bytes.size);
    }
    free(copy);
    input_destroy(&input);
    return ok;
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        struct error error;
        if (!replay(arguments[i], &error)) {
            fprintf(stderr, "%s: %s\n", arguments[i], error.message);
            return 1;
        }
    }
    printf("%s: replayed %d inputs\n", arguments[0], count - 1);
    return 0;
}
