#include "app/solve/document.h"

#include <strings.h>

#include "base/memory.h"
#include "formats/picture_reader.h"
#include "grid/input/crop.h"
#include "grid/tiles.h"
#include "image/decode/codec.h"

#include "app/parse.h"
#include "recognise/recognise.h"
#include "text/text.h"

enum { HEAD_SIZE = 64 }; /* A picture, which names no files, has a zero byte within so many. */
enum { MASK_THRESHOLD = 128 }; /* A mask is painted, so light and dark mean just that. */

/* Leaves either the text in `input` or the pixels in `picture`. */
static bool load_file(const char *path, const struct settings *settings, bool over_white,
                      struct input *input, struct image *picture, struct error *error)
{
    if (!input_read(input, path, settings_max_bytes(settings), error))
        return false;
    if (!image_has_known_format(input->bytes))
        return true;
    struct decoding decoding = {.max_cells = settings->hints.max_cells,
                                .always_over_white = over_white,
                                .path = path,
                                .input_files = settings->input_files};
    bool ok = image_decode(input->bytes, &decoding, picture, error);
    input_destroy(input);
    return ok;
}

static struct source source_of(struct bytes bytes, const char *path,
                               const struct settings *settings)
{
    return (struct source){.bytes = bytes,
                           .path = path,
                           .hints = &settings->hints,
                           .max_bytes = settings_max_bytes(settings),
                           .input_files = settings->input_files};
}

bool document_protect_files(const char *path, const struct settings *settings, struct error *error)
{
    uint8_t buffer[HEAD_SIZE];
    struct bytes head = file_head(path, buffer, sizeof buffer);
    bool is_text = head.size > 0 && !memchr(head.data, '\0', head.size);
    if (!is_text || strcmp(path, "-") == 0)
        return true;
    struct input input;
    if (!input_read(&input, path, settings_max_bytes(settings), error))
        return !is_out_of_memory(error);
    struct source source = source_of(input.bytes, path, settings);
    bool ok = protect_named_files(&source, error);
    input_destroy(&input);
    return ok;
}

static bool load_mask(struct document *document, const struct settings *settings,
                      struct error *error)
{
    struct input *input = &document->mask_input;
    if (settings->hints.as_costs) /* Its reader decodes it, and keeps all the bits of its levels. */
        return input_read(input, settings->mask, settings_max_bytes(settings), error);
    return load_file(settings->mask, settings, false, input, &document->mask, error);
}

/* Opens a file at a page, if it has pages. */
static bool open_at(struct open_file *file, const struct reader *reader, struct source source,
                    size_t page, struct error *error)
{
    if (!open_file_begin(file, reader, source, error))
        return false;
    return file->contents.pages == 0 || open_file_turn(file, page, error);
}

/* Leaves the mask's cells as the reading's lattice. */
static bool read_mask(const struct document *document, const struct hints *hints,
                      struct reading *reading, struct error *error)
{
    struct hints plain = *hints;
    struct open_file mask = {0};
    plain.from = plain.to = (struct places){0};
    plain.needs_start = plain.needs_goal = false;
    plain.crop = (struct typed_area){0};
    if (plain.threshold == NO_THRESHOLD && !plain.walls)
        plain.threshold = MASK_THRESHOLD;
    struct source source = {.bytes = document->mask_input.bytes,
                            .path = document->mask_path,
                            .hints = &plain,
                            .max_bytes = document->file.source.max_bytes,
                            .input_files = document->file.source.input_files,
                            .decoded = document->mask.pixels ? &document->mask : NULL};
    const struct reader *reader =
        source.decoded ? &PICTURE_READER : reader_for(source.bytes, source.hints);
    bool ok = open_at(&mask, reader, source, 0, error) && open_file_read(&mask, 0, reading, error);
    open_file_close(&mask);
    maze_destroy(&reading->lattice);
    reading->lattice = reading->source;
    reading->source = (struct maze){0};
    return ok && (reading->lattice.grid.step == 1 ||
                  fail(error, "line art cannot be a mask; give a grid"));
}

static bool read_masked(const struct document *document, const struct hints *hints,
                        struct reading *reading, struct error *error)
{
    const struct image *picture = document->picture;
    struct maze *lattice = &reading->lattice;
    if (!picture)
        return fail(error, "--mask needs a picture to draw on, and this map is text");
    if (!read_mask(document, hints, reading, error) ||
        !maze_stretch(lattice, picture->width, picture->height, &reading->source, error) ||
        !crop_find(hints, (struct point){picture->width, picture->height}, &reading->area, error))
        return false;
    bool is_coarser =
        lattice->grid.width < picture->width && lattice->grid.height < picture->height;
    if (is_coarser && maze_is_aligned(lattice, reading->area))
        crop_close_beyond(&lattice->grid, maze_cells_in(lattice, reading->area));
    else
        maze_destroy(lattice);
    crop_close_beyond(&reading->source.grid, reading->area);
    return recognise_places(picture, hints, reading->area, &reading->source, error);
}

static bool has_mask(const struct document *document)
{
    return document->mask_path != NULL;
}

static bool choose_mazes(struct document *document, struct error *error)
{
    int wanted = document->hints->maze;
    size_t count = has_mask(document) ? 1 : document->file.contents.mazes;
    document->picture = document->file.contents.picture;
    if (wanted > 0 && (size_t)wanted > count)
        return fail(error, "there is no maze %d; found %zu", wanted, count);
    bool takes_all = wanted == MAZE_ALL || (wanted == MAZE_DEFAULT && document->picture);
    document->first = wanted > 0 ? (size_t)wanted - 1 : 0;
    document->count = takes_all ? count : 1;
    return true;
}

static const char *name_of_page(const struct document *document, size_t page)
{
    const struct reader *reader = document->file.reader;
    const char *name =
        reader && reader->page_name ? reader->page_name(document->file.state, page) : NULL;
    return name ? name : "";
}

static bool find_page(const struct document *document, const char *wanted, size_t count,
                      size_t *page, struct error *error)
{
    int number;
    if (parse_integers(wanted, "", &number, 1)) {
        *page = (size_t)number - 1;
        return (number > 0 && *page < count) ||
               fail(error, "there is no page %d; the file has %zu", number, count);
    }
    size_t matches = 0;
    for (size_t i = count; i-- > 0;)
        if (strcasecmp(name_of_page(document, i), wanted) == 0) {
            *page = i;
            matches++;
        }
    if (matches > 1)
        return fail(error, "%zu levels are called '%.40s'; give --page the number of one", matches,
                    wanted);
    if (matches == 0 && *name_of_page(document, 0))
        return fail(
            error, "there is no level '%.40s'; give a name like '%.40s', or a number from 1 to %zu",
            wanted, name_of_page(document, 0), count);
    return matches == 1 ||
           fail(error, "--page '%.40s' is no number, and the pages of this file have no names",
                wanted);
}

static bool choose_pages(struct document *document, const char *wanted, struct error *error)
{
    size_t count = document->file.contents.pages > 0 ? document->file.contents.pages : 1;
    if (wanted && !find_page(document, wanted, count, &document->first_page, error))
        return false;
    document->page = document->first_page;
    document->page_count = wanted ? 1 : count;
    return true;
}

bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error)
{
    struct input *input = &document->input;
    *document = (struct document){.hints = &settings->hints, .mask_path = settings->mask};
    if (settings->generate && !generated_is_text(settings)) {
        document->file.contents =
            (struct contents){.mazes = 1, .picture = &document->generated.image};
        return generate_picture(settings, &document->generated, error) &&
               choose_pages(document, settings->page, error);
    }
    if (!(settings->generate ? generate_text(settings, input, error)
                             : input_read(input, path, settings_max_bytes(settings), error)))
        return false;
    if (settings->mask && !load_mask(document, settings, error)) {
        error_add_context(error, settings->mask);
        return false;
    }
    struct source source = source_of(input->bytes, path, settings);
    source.owner = input;
    source.only_decode = has_mask(document);
    bool is_protected = settings->has_protected_files && strcmp(path, "-") != 0;
    if (settings_write_files(settings) && !is_protected && !protect_named_files(&source, error))
        return false;
    return open_file_begin(&document->file, reader_for(source.bytes, source.hints), source,
                           error) &&
           choose_pages(document, settings->page, error);
}

bool document_open_page(struct document *document, struct error *error)
{
    document->picture = NULL;
    document->count = 0;
    if (document->file.contents.pages > 0 &&
        !open_file_turn(&document->file, document->page, error))
        return false;
    return choose_mazes(document, error);
}

struct maze_name document_name(const struct document *document, const char *file, int maze)
{
    size_t pages = document->file.contents.pages;
    struct maze_name name = {.file = file,
                             .maze = maze,
                             .page = pages > 0 ? (int)document->page + 1 : 0,
                             .is_only_page = pages == 1};
    if (pages > 0)
        snprintf(name.level, sizeof name.level, "%s", name_of_page(document, document->page));
    return name;
}

static void note_number(const struct document *document, struct reading *reading)
{
    char option[sizeof "--maze -2147483648"];
    snprintf(option, sizeof option, "--maze %d", reading->number);
    if (document->hints->maze == MAZE_DEFAULT && document->count == 1)
        notes_add(&reading->notes, NOTE_WARNING, option,
                  "the text seems to hold several mazes; read the first of %zu; --maze N or --maze "
                  "all reads the others, and --floors joins them",
                  document->file.contents.mazes);
    else if (document->count > 1)
        notes_add(&reading->notes, NOTE_VERBOSE, option, "found %zu mazes", document->count);
}

bool document_read(const struct document *document, size_t index, struct reading *reading,
                   struct error *error)
{
    *reading = (struct reading){0};
    if (document->generated.image.pixels)
        return generated_picture_read(&document->generated, document->hints, reading, error);
    if (has_mask(document))
        return read_masked(document, document->hints, reading, error);
    index += document->first;
    if (document->file.contents.mazes > 1) {
        reading->number = (int)index + 1;
        note_number(document, reading);
    }
    if (open_file_read(&document->file, index, reading, error))
        return true;
    bool may_be_floors = document->file.contents.mazes > 1 && !document->picture &&
                         !document->hints->has_floors && document->hints->maze == MAZE_DEFAULT;
    struct error cause = *error;
    if (may_be_floors && !is_out_of_memory(error))
        error_set(error, "%s; if the %zu mazes of the file are floors, add --floors", cause.message,
                  document->file.contents.mazes);
    return false;
}

bool document_reread(const struct document *document, const struct reading *reading,
                     struct hints hints, struct maze *maze, struct error *error)
{
    struct document other = *document; /* It borrows the bytes and the pixels. */
    struct reading again = {0};
    hints.maze = reading->number;
    other.hints = &hints;
    struct source source = document->file.source;
    source.hints = &hints;
    source.decoded = document->picture;
    bool ok = open_at(&other.file, document->file.reader, source, document->page, error);
    ok = ok && choose_mazes(&other, error) && document_read(&other, 0, &again, error);
    *maze = again.source;
    maze_destroy(&again.lattice);
    open_file_close(&other.file);
    return ok;
}

void document_destroy(struct document *document)
{
    open_file_close(&document->file);
    generated_picture_destroy(&document->generated);
    image_destroy(&document->mask);
    input_destroy(&document->input);
    input_destroy(&document->mask_input);
}

static bool layer_of_picture(struct layer *layer, const struct image *picture, struct error *error)
{
    *layer = (struct layer){.width = picture->width, .height = picture->height};
    uint32_t *zone = layer->zones =
        allocate_raw((size_t)layer->width * (size_t)layer->height, sizeof *zone, error);
    for (int y = 0; zone && y < layer->height; y++)
        for (int x = 0; x < layer->width; x++)
            *zone++ = image_colour(picture, x, y);
    return zone != NULL;
}

bool layer_load(struct layer *layer, const struct settings *settings, struct error *error)
{
    struct input input = {0};
    struct image picture = {0};
    bool ok =
        load_file(settings->layer, settings, true, &input, &picture, error) &&
        (picture.pixels ? layer_of_picture(layer, &picture, error)
                        : text_read_layer(input.bytes, settings->hints.max_cells, layer, error));
    image_destroy(&picture);
    input_destroy(&input);
    return ok;
}

void layer_destroy(struct layer *layer)
{
    free(layer->zones);
    free(layer->names);
    *layer = (struct layer){0};
}

struct paper document_paper(const struct document *document, const struct settings *settings)
{
    static const struct vector SIZES[] = {
        [PAPER_A4] = {210 / 25.4, 297 / 25.4}, [PAPER_LETTER] = {8.5, 11}};
    struct vector own = document->file.contents.page_size;
    return (struct paper){.size = own.x > 0 ? own : SIZES[settings->paper],
                          .has_margin = own.x == 0,
                          .number = settings->generate ? settings->number : 0,
                          .seed = settings->recipe.seed};
}
