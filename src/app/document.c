#include "app/document.h"

#include "base/capture.h"
#include "base/memory.h"
#include "grid/tiles.h"
#include "image/codec.h"
#include "output/field_text.h"
#include "recognise/recognise.h"
#include "text/text.h"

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

static bool read_picture(const struct image *picture, const struct hints *hints,
                         struct maze *source, struct maze *lattice, struct notes *notes,
                         struct error *error)
{
    struct picture_mazes mazes;
    bool ok = recognise(picture, hints, &mazes, error);
    if (ok && mazes.items->is_refused) {
        *error = mazes.items->refusal;
        ok = false;
    }
    if (ok) {
        *source = mazes.items->pixels;
        *lattice = mazes.items->lattice;
        notes_append(notes, &mazes.items->notes);
        if (mazes.count > 1)
            notes_add(notes, NOTE_WARNING, "", "the picture has %zu mazes; read the first",
                      mazes.count);
        *mazes.items = (struct picture_maze){0};
    }
    picture_mazes_destroy(&mazes);
    return ok;
}

static bool read_walls(const struct input *input, const struct image *picture,
                       const struct hints *hints, struct maze *source, struct maze *lattice,
                       struct notes *notes, struct error *error)
{
    return picture->pixels ? read_picture(picture, hints, source, lattice, notes, error)
                           : text_read(input->bytes, hints, source, notes, error);
}

static bool read_mask(const struct document *document, const struct hints *hints, struct maze *mask,
                      struct notes *notes, struct error *error)
{
    struct hints plain = *hints;
    struct maze unused = {0};
    plain.from = plain.to = (struct places){0};
    plain.needs_start = plain.needs_goal = false;
    if (plain.threshold == NO_THRESHOLD && !plain.walls)
        plain.threshold = MASK_THRESHOLD;
    bool ok =
        read_walls(&document->mask_input, &document->mask, &plain, mask, &unused, notes, error);
    maze_destroy(&unused);
    return ok && (mask->grid.step == 1 || fail(error, "line art cannot be a mask; give a grid"));
}

static bool read_document(const struct document *document, const struct hints *hints,
                          struct maze *source, struct maze *lattice, struct notes *notes,
                          struct error *error)
{
    const struct image *picture = &document->picture;
    if (!document->mask.pixels && !document->mask_input.block)
        return read_walls(&document->input, picture, hints, source, lattice, notes, error);
    if (!picture->pixels)
        return fail(error, "--mask needs a picture to draw on, and this map is text");
    if (!read_mask(document, hints, lattice, notes, error) ||
        !maze_stretch(lattice, picture->width, picture->height, source, error))
        return false;
    if (lattice->grid.width >= picture->width || lattice->grid.height >= picture->height)
        maze_destroy(lattice);
    return recognise_places(picture, hints, source, error);
}

bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error)
{
    *document = (struct document){0};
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
    return read_document(document, &settings->hints, &document->source, &document->lattice,
                         &document->notes, error);
}

bool document_reread(const struct document *document, const struct hints *hints, struct maze *maze,
                     struct error *error)
{
    struct maze lattice = {0};
    struct notes notes = {0};
    *maze = (struct maze){0};
    bool ok = read_document(document, hints, maze, &lattice, &notes, error);
    maze_destroy(&lattice);
    return ok;
}

void document_destroy(struct document *document)
{
    maze_destroy(&document->source);
    maze_destroy(&document->lattice);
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
