#include "support/fuzzing.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/hints.h"

enum { MAX_CELLS = 1 << 17 };

struct settings fuzz_settings(void)
{
    return (struct settings){
        .hints = plain_hints(MAX_CELLS), .rules = {.range = INFINITY, .threads = 1}, .jobs = 1};
}

struct console fuzz_console(void)
{
    static FILE *nowhere;
    if (!nowhere && !(nowhere = fopen("/dev/null", "w")))
        abort();
    return (struct console){.out = nowhere, .messages = nowhere, .verbosity = VERBOSE};
}

FILE *fuzz_stream(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    if (!file || (size > 0 && fwrite(data, 1, size, file) != size) || fseek(file, 0, SEEK_SET) != 0)
        abort();
    return file;
}

void fuzz_map(const uint8_t *data, size_t size)
{
    struct settings settings = fuzz_settings();
    struct console console = fuzz_console();
    char name[] = "-", *names[] = {name};
    struct inputs inputs = {.maps = {names, 1, 1}};
    struct run run = {.settings = &settings, .inputs = &inputs};
    struct place corners[] = {{PLACE_POINT, {1, 1}, .text = "1,1"},
                              {PLACE_SPOT, {2, 2}, .text = "bottom-right"}};
    struct typed_edit edit = {{.numbers = {1, 0, 2, 2}}, size % 2};
    FILE *file = fuzz_stream(data, size);
    settings.view = size % 2 ? VIEW_ROUTE : (enum view)(size / 2 % ALL_VIEWS);
    settings.hints.needs_start = view_needs_route(settings.view);
    settings.hints.needs_goal = settings.hints.needs_start || view_needs_flood(settings.view);
    settings.format_known = size % 5 == 0 && view_has_format(settings.view, FORMAT_PNG);
    settings.format = settings.format_known ? FORMAT_PNG : FORMAT_TEXT;
    settings.scale = size % 3 ? 1 : 4;
    settings.json = size % 5 == 1;
    settings.edits = (struct edits){&edit, size % 7 == 0, 1};
    settings.hints.from = (struct places){corners, size % 11 < 3, 1};
    settings.hints.to = (struct places){corners + 1, size % 11 < 2, 1};
    settings.tile = size % 13 == 0 ? 3 : TILE_AUTO;
    if (dup2(fileno(file), STDIN_FILENO) < 0)
        abort();
    job_run(&run, 0, &console);
    fclose(file);
}
