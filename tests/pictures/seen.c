#include "pictures/seen.h"

#include <errno.h>
#include <string.h>

#include "image/colour.h"
#include "image/decode/codec.h"
#include "image/encode/encode.h"
#include "pictures/must.h"
#include "pictures/paint.h"
#include "recognise/learned/maze_view.h"
#include "support/hints.h"

enum { RED = 0xff0000, BLUE = 0x000080 };

bool save_png(struct image *image, const char *path, struct error *error)
{
    FILE *out = fopen(path, "wb");
    if (!out)
        return fail(error, "%s: %s", path, strerror(errno));
    bool ok = encode_png(out, image, 1, error);
    if (fclose(out) != 0)
        return fail(error, "%s: %s", path, strerror(errno));
    return ok;
}

static void paint_maze(struct image *sheet, const struct page_survey *survey, int index)
{
    const struct view *view = &survey->view;
    struct maze_view maze;
    MUST(maze_view_create(&maze, survey, index, &error));
    for (struct point at = {0, 0}; at.y < view->image.height; at.y++) {
        for (at.x = 0; at.x < view->image.width; at.x++) {
            if (!grid_open(&maze.inside, at.x, at.y))
                continue;
            uint32_t colour = colour_mix(BLUE, WHITE, floor_chance(&maze, at));
            paint_pixel(sheet, view->image.width + at.x, at.y,
                        colour_mix(colour, RED, view_chance(view, OUTPUT_END, at)));
        }
    }
    maze_view_destroy(&maze);
}

void write_seen(const char *path, const char *out_path)
{
    struct hints hints = plain_hints(UINT32_MAX);
    struct decoding decoding = {.max_cells = hints.max_cells, .path = path};
    struct image picture, sheet;
    struct page_survey survey;
    struct input input;

    MUST(input_read(&input, path, UINT32_MAX, &error));
    MUST(image_decode(input.bytes, &decoding, &picture, &error));
    struct page page = {&picture, &hints, .area = {0, 0, picture.width, picture.height}};
    MUST(page_survey_make(&survey, &page, &error));
    const struct image *view = &survey.view.image;
    MUST(image_create(&sheet, 2 * view->width, view->height, DEPTH_RGB, &error));
    for (int y = 0; y < view->height; y++)
        memcpy(image_row(&sheet, y), image_row(view, y), row_size(view->width, DEPTH_RGB));
    for (int i = 0; i < survey.count; i++)
        paint_maze(&sheet, &survey, i);
    MUST(save_png(&sheet, out_path, &error));
    image_destroy(&sheet);
    page_survey_destroy(&survey);
    image_destroy(&picture);
    input_destroy(&input);
}
