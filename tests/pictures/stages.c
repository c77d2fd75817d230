#include "pictures/stages.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "grid/boxes.h"
#include "image/codec.h"
#include "image/encode.h"
#include "pictures/judge.h"
#include "pictures/must.h"
#include "pictures/paint.h"
#include "pictures/picture_mazes.h"
#include "recognise/page_layout.h"
#include "recognise/page_reading.h"
#include "recognise/tile_grid.h"
#include "support/hints.h"

enum { RED = 0xe60000, GREEN = 0x00b000, BLUE = 0x2060ff, ORANGE = 0xff9000, SKY = 0xb8d8ff };

struct sheet {
    const struct image *picture;
    const char *folder;
    struct image image;
};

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

/* Starts with a pale copy of the picture. */
static void begin(struct sheet *sheet)
{
    const struct image *picture = sheet->picture;
    MUST(image_create(&sheet->image, picture->width, picture->height, DEPTH_RGB, &error));
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            paint_pixel(&sheet->image, x, y, colour_mix(image_colour(picture, x, y), WHITE, 130));
}

static void finish(struct sheet *sheet, const char *stage, size_t number)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-%zu.png", sheet->folder, stage, number + 1);
    MUST(save_png(&sheet->image, path, &error));
    image_destroy(&sheet->image);
    puts(path);
}

static struct pen pen_for(struct sheet *sheet, uint32_t colour)
{
    return (struct pen){&sheet->image, colour, 1 + round(sheet->image.width / 400.0)};
}

static void outline(struct sheet *sheet, struct rectangle box, uint32_t colour)
{
    paint_frame(pen_for(sheet, colour), vector_of(box.x, box.y),
                vector_of(box_right(box), box_bottom(box)));
}

static struct vector middle_of(struct point pixel)
{
    return vector_of(pixel.x + 0.5, pixel.y + 0.5);
}

static void circle(struct sheet *sheet, struct point at, double size, uint32_t colour)
{
    struct pen pen = pen_for(sheet, colour);
    paint_ring(pen, middle_of(at), size * pen.width);
}

static void fill(struct sheet *sheet, const struct resampled *copy, int x, int y, uint32_t colour)
{
    struct rectangle box = resampled_area(copy, (struct rectangle){x, y, 1, 1});
    paint_box(&sheet->image, vector_of(box.x, box.y), vector_of(box_right(box), box_bottom(box)),
              colour);
}

static void show_tiles(struct sheet *sheet, struct rectangle area, size_t number)
{
    struct resampled tiles = {0};
    MUST(tile_grid_find(&tiles, sheet->picture, area, &error));
    if (tiles.image.pixels) {
        begin(sheet);
        for (int y = 0; y < tiles.image.height; y++) {
            for (int x = 0; x < tiles.image.width; x++) {
                fill(sheet, &tiles, x, y, image_colour(&tiles.image, x, y));
                outline(sheet, resampled_area(&tiles, (struct rectangle){x, y, 1, 1}), SKY);
            }
        }
        finish(sheet, "2-tiles", number);
    }
    resampled_destroy(&tiles);
}

static void show_areas(struct sheet *sheet, struct rectangle page)
{
    struct page_layout layout;
    MUST(page_layout_find(&layout, sheet->picture, page, 1, &error));
    begin(sheet);
    for (int i = 0; i < layout.count; i++)
        outline(sheet, layout.areas[i], RED);
    finish(sheet, "1-areas", 0);
    for (int i = 0; i < layout.count; i++)
        show_tiles(sheet, layout.areas[i], (size_t)i);
}

static bool holds(const struct grid *set, int x, int y)
{
    return set->bits && grid_open(set, x, y);
}

static void show_walls(struct sheet *sheet, const struct area_reading *reading, size_t number)
{
    const struct candidate *best = &reading->best;
    begin(sheet);
    for (int y = 0; y < best->floor.height; y++) {
        for (int x = 0; x < best->floor.width; x++) {
            uint32_t colour = holds(&best->outline.outside, x, y) ? SKY : WHITE;
            if (!holds(&best->floor, x, y))
                colour = holds(&best->walls.clear, x, y) ? ORANGE : BLACK;
            fill(sheet, &reading->info.copy, x, y, colour);
        }
    }
    finish(sheet, "3-walls", number);
}

static void show_ends(struct sheet *sheet, const struct area_reading *reading, size_t number)
{
    const struct resampled *copy = &reading->info.copy;
    const struct doors *doors = &reading->best.outline.doors;
    begin(sheet);
    for (int i = 0; i < reading->info.marks.count; i++)
        outline(sheet, resampled_area(copy, reading->info.marks.items[i].box), ORANGE);
    for (int i = 0; i < doors->count; i++)
        circle(sheet, resampled_to_picture(copy, doors->items[i].at), 3, BLUE);
    for (int role = 0; role < 2; role++) {
        const struct ends *ends = &reading->best.choice.ends[role];
        for (size_t i = 0; i < ends->count; i++)
            circle(sheet, resampled_to_picture(copy, ends->items[i].at), 6, role ? RED : GREEN);
    }
    finish(sheet, "4-ends", number);
}

static void show_routes(struct sheet *sheet, const struct hints *hints)
{
    struct picture_mazes mazes;
    MUST(recognise_all(sheet->picture, hints, &mazes, &error));
    begin(sheet);
    for (size_t i = 0; i < mazes.count; i++) {
        struct route route = {0};
        if (mazes.items[i].is_refused)
            puts(mazes.items[i].refusal.message);
        else
            solve_as_clew(&mazes.items[i], &route);
        for (size_t k = 1; k < route.count; k++)
            paint_line(pen_for(sheet, RED), middle_of(route.nodes[k - 1]),
                       middle_of(route.nodes[k]));
        route_destroy(&route);
    }
    finish(sheet, "5-routes", 0);
    picture_mazes_destroy(&mazes);
}

void write_stages(const char *path, const char *folder)
{
    struct hints hints = plain_hints(UINT32_MAX);
    struct decoding decoding = {.max_cells = hints.max_cells, .path = path};
    struct page_readings readings = {0};
    struct image picture;
    struct input input;

    MUST(input_read(&input, path, UINT32_MAX, &error));
    MUST(image_decode(input.bytes, &decoding, &picture, &error));
    mkdir(folder, 0777); /* It may exist. Any other failure shows when the first file is written. */
    struct sheet sheet = {.picture = &picture, .folder = folder};
    int64_t pixels_in_vain = 0;
    struct page page = {.pixels_in_vain = &pixels_in_vain,
                        .picture = &picture,
                        .hints = &hints,
                        .area = {0, 0, picture.width, picture.height}};
    show_areas(&sheet, page.area);
    MUST(page_read(&readings, &page, &error));
    for (size_t i = 0; i < readings.count; i++) {
        show_walls(&sheet, &readings.items[i], i);
        show_ends(&sheet, &readings.items[i], i);
    }
    show_routes(&sheet, &hints);
    page_readings_destroy(&readings);
    image_destroy(&picture);
    input_destroy(&input);
}
