/* Mazes in JSON, from the parser to the route. */
#include "formats/json/json_maze.h"
#include "formats/readers.h"
#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (reader_for((struct bytes){data, size}, &(struct hints){0}) == &JSON_READER)
        fuzz_map(data, size);
    return 0;
}
