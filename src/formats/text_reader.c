#include "formats/text_reader.h"

#include "text/text.h"

static bool open_text(void **state, const struct source *source, struct contents *contents,
                      struct error *error)
{
    struct text_mazes *mazes = NULL;
    bool ok = text_open(&mazes, source->bytes, source->hints, &contents->mazes, error);
    *state = mazes;
    return ok;
}

static bool read_text(void *state, size_t index, struct reading *reading, struct error *error)
{
    return text_read_maze(state, index, &reading->source, &reading->notes, error);
}

static void close_text(void *state)
{
    text_close(state);
}

const struct reader TEXT_READER = {.open = open_text, .read = read_text, .close = close_text};
