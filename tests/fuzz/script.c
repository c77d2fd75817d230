/* A script, played on a small maze. */
#include <strings.h>

#include "app/script/script.h"
#include "fuzz/fuzz.h"
#include "support/fuzzing.h"

static bool would_write_a_file(const uint8_t *data, size_t size)
{
    for (size_t at = 0; at + 4 <= size; at++)
        if (strncasecmp((const char *)data + at, "draw", 4) == 0)
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (would_write_a_file(data, size))
        return 0;
    char name[] = "-", *names[] = {name};
    struct settings settings = fuzz_settings();
    struct console console = fuzz_console();
    struct inputs inputs = {.maps = {names, 1, 1}};
    struct run run = {.settings = &settings, .inputs = &inputs};
    struct line_reader script = {.in = fuzz_stream(data, size)};
    settings.generate = settings.exact_tile = true;
    settings.recipe = (struct recipe){.columns = 6, .rows = 4, .braid = 50};
    settings.script = "script";
    settings.json = size % 2;
    settings.smooth = size % 3 == 0;
    settings.clearance = size % 5 == 0 ? 0.5 : 0;
    settings.nearest = size % 7 < 3 ? (enum nearest)(size % 7) : NEAREST_OFF;
    settings.movement.keep_away = size % 11 == 0 ? 1.5 : 0;
    script_run(&run, name, &script, &console);
    line_reader_close(&script);
    return 0;
}
