#include "formats/picture_reader.h"

#include "base/memory.h"
#include "grid/input/crop.h"
#include "image/colour.h"
#include "image/decode/codec.h"
#include "image/decode/decoders.h"
#include "image/decode/svg_links.h"
#include "recognise/recognise.h"
#include "text/legend/table_maze.h"

/* A picture's grey levels as costs, for --as costs. */

static void read_lumas(const struct number_rows *rows, int y, double *numbers)
{
    for (int x = 0; x < rows->width; x++)
        numbers[x] = colour_luma(image_colour(rows->source, x, y));
}

/* `levels` is the level of each pixel as the file stores it; or NULL for the luma, 0 to 255. */
static bool grey_costs_read(const struct image *picture, const double *levels,
                            const struct hints *hints, struct reading *reading, struct error *error)
{
    struct number_rows rows = {picture->width, picture->height, read_lumas, picture, 0};
    if (levels)
        rows = number_rows_of(levels, rows.width, rows.height);
    /* The ends are those of a picture, which may be named by colour. */
    struct hints without_ends = *hints;
    without_ends.from = without_ends.to = (struct places){0};
    without_ends.needs_start = without_ends.needs_goal = false;
    without_ends.treatment = AS_MAP;
    return number_maze_read(&rows, 0, &without_ends, &reading->source, &reading->notes, error) &&
           crop_find(hints, (struct point){rows.width, rows.height}, &reading->area, error) &&
           recognise_places(picture, hints, reading->area, &reading->source, error);
}

struct picture_file {
    const struct source *source;
    struct pages pages;
    struct image image;
    struct recogniser *recogniser;
    const struct image *picture; /* The one that is read. */
    double *levels;              /* See struct decoding. */
};

static bool decode(struct picture_file *file, size_t page, struct error *error)
{
    const struct source *source = file->source;
    struct decoding decoding = {.max_cells = source->hints->max_cells,
                                .always_over_white = source->hints->threshold != NO_THRESHOLD,
                                .path = source->path,
                                .input_files = source->input_files,
                                .pages = &file->pages,
                                .page = page,
                                .levels = source->hints->as_costs ? &file->levels : NULL,
                                .dpi = source->hints->dpi};
    return image_decode(source->bytes, &decoding, &file->image, error);
}

static bool find_mazes(struct picture_file *file, const struct image *picture,
                       struct contents *contents, struct error *error)
{
    contents->picture = file->picture = picture;
    return file->source->only_decode || file->source->hints->as_costs ||
           recogniser_open(&file->recogniser, picture, file->source->hints, &contents->mazes,
                           error);
}

static bool open_picture(void **state, const struct source *source, struct contents *contents,
                         struct error *error)
{
    struct picture_file *file = *state = allocate(1, sizeof *file, error);
    if (!file)
        return false;
    file->source = source;
    if (source->decoded)
        return find_mazes(file, source->decoded, contents, error);
    if (!image_list_pages(source->bytes, &file->pages, error))
        return false;
    contents->pages = file->pages.count;
    if (contents->pages > 0)
        return true;
    if (!decode(file, 0, error))
        return false;
    if (source->owner)
        input_destroy(source->owner);
    return find_mazes(file, &file->image, contents, error);
}

static void forget_page(struct picture_file *file)
{
    recogniser_close(file->recogniser);
    file->recogniser = NULL;
    image_destroy(&file->image);
    free(file->levels);
    file->levels = NULL;
}

static bool open_page(void *state, size_t page, struct contents *contents, struct error *error)
{
    struct picture_file *file = state;
    forget_page(file);
    if (!decode(file, page, error))
        return false;
    /* A page that is turned is listed at its size before that. */
    struct page_entry entry = file->pages.items[page];
    bool is_turned = (entry.width > entry.height) != (file->image.width > file->image.height);
    contents->page_size =
        is_turned ? vector_of(entry.height, entry.width) : vector_of(entry.width, entry.height);
    return find_mazes(file, &file->image, contents, error);
}

static bool read_picture(void *state, size_t index, struct reading *reading, struct error *error)
{
    struct picture_file *file = state;
    if (file->source->hints->as_costs)
        return grey_costs_read(file->picture, file->levels, file->source->hints, reading, error);
    struct picture_maze maze;
    bool ok = recogniser_read(file->recogniser, index, &maze, error);
    reading->source = maze.pixels;
    reading->lattice = maze.lattice;
    reading->area = maze.area;
    reading->clues = maze.clues;
    notes_append(&reading->notes, &maze.notes);
    if (ok && maze.is_refused)
        *error = maze.refusal;
    return ok && !maze.is_refused;
}

static bool list_links(const struct source *source, struct error *error)
{
    struct decoding decoding = {.path = source->path, .input_files = source->input_files};
    return !is_svg(source->bytes) || svg_protect_links(source->bytes, &decoding, error);
}

static void close_picture(void *state)
{
    struct picture_file *file = state;
    if (!file)
        return;
    forget_page(file);
    pages_destroy(&file->pages);
    free(file);
}

const struct reader PICTURE_READER = {.recognises = image_has_known_format,
                                      .list_files = list_links,
                                      .open = open_picture,
                                      .open_page = open_page,
                                      .read = read_picture,
                                      .close = close_picture};
