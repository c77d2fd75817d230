#include "formats/readers.h"

#include "base/json_tree.h"
#include "formats/json/json_maze.h"
#include "formats/levels/level_readers.h"
#include "formats/npy.h"
#include "formats/picture_reader.h"
#include "formats/ros_map.h"
#include "grid/input/crop.h"
#include "text/rooms/room_text.h"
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

static const struct reader TEXT_READER = {
    .open = open_text, .read = read_text, .close = close_text};

static bool open_whole(void **state, const struct source *source, struct contents *contents,
                       struct error *error)
{
    (void)contents, (void)error;
    *state = (void *)source;
    return true;
}

static bool read_micromouse(void *state, size_t index, struct reading *reading, struct error *error)
{
    const struct source *source = state;
    (void)index;
    return micromouse_read(source->bytes, source->hints, &reading->source, &reading->notes, error);
}

static const struct reader MICROMOUSE_READER = {
    .recognises = is_micromouse_file, .open = open_whole, .read = read_micromouse};

/* The first that recognises a file reads it, so a special form stands above a general one. */
static const struct reader *const READERS[] = {
    &NPY_READER,  &PICTURE_READER,    &TMX_READER, &TILED_JSON_READER, &LDTK_READER, &ROS_READER,
    &JSON_READER, &MICROMOUSE_READER, NULL,
};

const struct reader *reader_for(struct bytes file, const struct hints *hints)
{
    if (hints->has_floors && json_first_character(file) == '[')
        return &JSON_READER;
    for (const struct reader *const *reader = READERS; *reader; reader++) {
        if ((*reader)->recognises(file))
            return *reader;
    }
    return &TEXT_READER;
}

const char *reader_features(void)
{
    return ""
#ifdef WITH_JSON
           " json"
#endif
#ifdef WITH_EXPAT
           " xml"
#endif
#ifdef WITH_YAML
           " yaml"
#endif
        ;
}

bool protect_named_files(const struct source *source, struct error *error)
{
    const struct reader *reader = reader_for(source->bytes, source->hints);
    return !reader->list_files || reader->list_files(source, error);
}

bool open_file_begin(struct open_file *file, const struct reader *reader, struct source source,
                     struct error *error)
{
    *file = (struct open_file){.source = source, .contents.mazes = 1};
    file->reader = reader;
    return reader->open(&file->state, &file->source, &file->contents, error);
}

bool open_file_turn(struct open_file *file, size_t page, struct error *error)
{
    file->contents = (struct contents){.pages = file->contents.pages, .mazes = 1};
    return file->reader->open_page(file->state, page, &file->contents, error);
}

bool open_file_read(const struct open_file *file, size_t index, struct reading *reading,
                    struct error *error)
{
    if (!file->reader->read(file->state, index, reading, error))
        return false;
    struct point size = {reading->source.width, reading->source.height};
    return reading->area.width > 0 || crop_find(file->source.hints, size, &reading->area, error);
}

void open_file_close(struct open_file *file)
{
    if (file->reader && file->reader->close)
        file->reader->close(file->state);
    *file = (struct open_file){0};
}
