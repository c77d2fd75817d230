#include "app/document.h"

#include "base/capture.h"
#include "base/memory.h"
#include "grid/crop.h"
#include "grid/tiles.h"
#include "image/codec.h"
#include "output/field_text.h"

enum { MASK_THRESHOLD = 128 }; /* A mask is painted, so light and dark mean just that. */

/* Leaves either the text in `input` or the pixels in `picture`. */
static bool load_file(const char *path, const struct settings *settings, bool over_white,
                      struct input *input, struct image *picture, struct error *error)
{
    if (!input_read(input, path, settings_max_bytes(settings), error))
        return false;
    if (!image_has_known_format(input->bytes))
        return true;
    struct decoding decoding = {settings->hints.max_cells, over_white, path, settings->input_files};
    bool ok = image_decode(input->bytes, &decoding, picture, error);
    input_destroy(input);
    return ok;
}

/* A generated maze goes by way of its text, so that every option means what it would in a pipe. */
static bool generate_text(const struct settings *settings, struct input *input, struct error *error)
{
    struct maze maze = {0};
    struct capture text = {0};
    bool ok = generate_maze(&settings->recipe, settings->hints.max_cells, &maze, error) &&
              capture_open(&text, error) &&
              write_plain_grid(text.stream, &maze, NULL, 0, false, error) &&
              capture_close(&text, error);
    maze_destroy(&maze);
    if (ok)
        *input = (struct input){.bytes = {(uint8_t *)text.text, text.size}, .block = text.text};
    else
        capture_destroy(&text);
    return ok;
}

static bool list_open(struct maze_list *list, const struct input *input,
                      const struct image *picture, const struct hints *hints, struct error *error)
{
    if (picture->pixels)
        return recogniser_open(&list->recogniser, picture, hints, &list->count, error);
    return text_open(&list->text, input->bytes, hints, &list->count, error);
}

static void list_close(struct maze_list *list)
{
    recogniser_close(list->recogniser);
    text_close(list->text);
}

static bool read_picture(struct recogniser *recogniser, size_t index, struct reading *reading,
                         struct error *error)
{
    struct picture_maze maze;
    bool ok = recogniser_read(recogniser, index, &maze, error);
    reading->source = maze.pixels;
    reading->lattice = maze.lattice;
    reading->area = maze.area;
    reading->clues = maze.clues;
    notes_append(&reading->notes, &maze.notes);
    if (ok && maze.is_refused)
        *error = maze.refusal;
    return ok && !maze.is_refused;
}

static bool list_read(const struct maze_list *list, size_t index, const struct hints *hints,
                      struct reading *reading, struct error *error)
{
    const struct maze *source = &reading->source;
    if (list->recogniser)
        return read_picture(list->recogniser, index, reading, error);
    return text_read_maze(list->text, index, &reading->source, &reading->notes, error) &&
           crop_find(hints, (struct point){source->width, source->height}, &reading->area, error);
}

/* Leaves the mask's cells as the reading's lattice. */
static bool read_mask(const struct document *document, const struct hints *hints,
                      struct reading *reading, struct error *error)
{
    struct hints plain = *hints;
    struct maze_list list = {0};
    plain.from = plain.to = (struct places){0};
    plain.needs_start = plain.needs_goal = false;
    plain.crop = (struct typed_area){0};
    if (plain.threshold == NO_THRESHOLD && !plain.walls)
        plain.threshold = MASK_THRESHOLD;
    bool ok = list_open(&list, &document->mask_input, &document->mask, &plain, error) &&
              list_read(&list, 0, &plain, reading, error);
    list_close(&list);
    maze_destroy(&reading->lattice);
    reading->lattice = reading->source;
    reading->source = (struct maze){0};
    return ok && (reading->lattice.grid.step == 1 ||
                  fail(error, "line art cannot be a mask; give a grid"));
}

static bool read_masked(const struct document *document, const struct hints *hints,
                        struct reading *reading, struct error *error)
{
    const struct image *picture = &document->picture;
    struct maze *lattice = &reading->lattice;
    if (!picture->pixels)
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
    return document->mask.pixels || document->mask_input.block;
}

static bool choose_mazes(struct document *document, struct error *error)
{
    int wanted = document->hints->maze;
    size_t count = document->mazes.count;
    if (wanted > 0 && (size_t)wanted > count)
        return fail(error, "there is no maze %d; found %zu", wanted, count);
    bool takes_all = wanted == MAZE_ALL || (wanted == MAZE_DEFAULT && document->picture.pixels);
    document->first = wanted > 0 ? (size_t)wanted - 1 : 0;
    document->count = takes_all ? count : 1;
    return true;
}

bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error)
{
    *document = (struct document){.hints = &settings->hints, .mazes.count = 1};
    bool over_white = settings->hints.threshold != NO_THRESHOLD;
    if (!(settings->generate
              ? generate_text(settings, &document->input, error)
              : load_file(path, settings, over_white, &document->input, &document->picture, error)))
        return false;
    if (settings->mask && !load_file(settings->mask, settings, false, &document->mask_input,
                                     &document->mask, error)) {
        error_add_context(error, settings->mask);
        return false;
    }
    if (!has_mask(document) &&
        !list_open(&document->mazes, &document->input, &document->picture, document->hints, error))
        return false;
    return choose_mazes(document, error);
}

static void note_number(const struct document *document, struct reading *reading)
{
    char option[sizeof "--maze -2147483648"];
    snprintf(option, sizeof option, "--maze %d", reading->number);
    if (document->hints->maze == MAZE_DEFAULT && document->count == 1)
        notes_add(&reading->notes, NOTE_WARNING, option,
                  "the text seems to hold several mazes; read the first of %zu; --maze N or --maze "
                  "all reads the others",
                  document->mazes.count);
    else if (document->count > 1)
        notes_add(&reading->notes, NOTE_VERBOSE, option, "found %zu mazes", document->count);
}

bool document_read(const struct document *document, size_t index, struct reading *reading,
                   struct error *error)
{
    *reading = (struct reading){0};
    if (has_mask(document))
        return read_masked(document, document->hints, reading, error);
    index += document->first;
    if (document->mazes.count > 1) {
        reading->number = (int)index + 1;
        note_number(document, reading);
    }
    return list_read(&document->mazes, index, document->hints, reading, error);
}

void reading_destroy(struct reading *reading)
{
    maze_destroy(&reading->source);
    maze_destroy(&reading->lattice);
}

bool document_reread(const struct document *document, const struct reading *reading,
                     struct hints hints, struct maze *maze, struct error *error)
{
    struct document other = *document; /* It borrows the bytes and the pixels. */
    struct reading again = {0};
    hints.maze = reading->number;
    other.hints = &hints;
    other.mazes = (struct maze_list){.count = 1};
    bool ok =
        has_mask(&other) || list_open(&other.mazes, &other.input, &other.picture, &hints, error);
    ok = ok && choose_mazes(&other, error) && document_read(&other, 0, &again, error);
    *maze = again.source;
    maze_destroy(&again.lattice);
    list_close(&other.mazes);
    return ok;
}

void document_destroy(struct document *document)
{
    list_close(&document->mazes);
    image_destroy(&document->picture);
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
