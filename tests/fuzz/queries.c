/* A file of queries, answered on a small maze. */
#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MAX_QUERIES = 256 };
    struct settings settings = fuzz_settings();
    struct console console = fuzz_console();
    char name[] = "-", *names[] = {name};
    struct inputs inputs = {.maps = {names, 1, 1}};
    struct run run = {.settings = &settings, .inputs = &inputs};
    struct line_reader reader = {.in = fuzz_stream(data, size)};
    struct error error;
    settings.generate = true;
    settings.recipe = (struct recipe){.columns = 6, .rows = 4, .braid = 50};
    settings.queries = "queries";
    settings.view = size % 2 ? VIEW_COST : VIEW_PATH;
    settings.nearest = (enum nearest)(size % 3);
    if (queries_read(&reader, MAX_QUERIES, &run.extras.queries, &error))
        job_run(&run, 0, &console);
    run_destroy(&run);
    line_reader_close(&reader);
    return 0;
}
