#include "output/canvas.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"

enum { ALPHA_STEP = 51 }; /* Four shades between two colours look smooth, and spare the palette. */

static unsigned nearest_index(const struct image *image, uint32_t colour)
{
    int best = 0;
    for (int i = 1; i < image->colours; i++)
        if (colour_difference(image->palette[i], colour) <
            colour_difference(image->palette[best], colour))
            best = i;
    return (unsigned)best;
}

static unsigned index_for(struct canvas *canvas, uint32_t colour)
{
    struct image *image = &canvas->image;
    int known = canvas->added.count, number = palette_index(&canvas->added, colour);
    if (number != PALETTE_FULL && number < known)
        return canvas->index_of_added[number];
    unsigned index = nearest_index(image, colour);
    bool is_new = image->colours == 0 || image->palette[index] != colour;
    if (is_new && image->colours < 1 << image->depth) {
        index = (unsigned)image->colours++;
        image->palette[index] = colour;
    }
    if (number != PALETTE_FULL)
        canvas->index_of_added[number] = (uint8_t)index;
    return index;
}

bool canvas_reserve(struct canvas *canvas, uint32_t colour)
{
    return canvas->image.depth == DEPTH_RGB ||
           canvas->image.palette[index_for(canvas, colour)] == colour;
}

void canvas_blend(struct canvas *canvas, int x, int y, uint32_t colour, int alpha)
{
    struct image *image = &canvas->image;
    if (image->depth != DEPTH_RGB)
        alpha = (alpha + ALPHA_STEP / 2) / ALPHA_STEP * ALPHA_STEP;
    if (alpha == 0)
        return;
    if (alpha < OPAQUE)
        colour = colour_mix(image_colour(image, x, y), colour, alpha);
    if (image->depth == DEPTH_RGB)
        colour_store(image_row(image, y) + 3 * (size_t)x, colour);
    else
        image_set_index(image, x, y, index_for(canvas, colour));
}

void canvas_paint_run(struct canvas *canvas, int x, int end, int y, uint32_t colour)
{
    struct image *image = &canvas->image;
    unsigned index = image->depth == DEPTH_RGB ? 0 : index_for(canvas, colour);
    for (; x < end; x++) {
        if (!canvas_is_paintable(canvas, x, y))
            continue;
        if (image->depth == DEPTH_RGB)
            colour_store(image_row(image, y) + 3 * (size_t)x, colour);
        else
            image_set_index(image, x, y, index);
    }
}

void canvas_tint(struct canvas *canvas, const struct grid *set, uint32_t colour, int alpha)
{
    struct image *image = &canvas->image;
    unsigned tinted[PALETTE_SIZE] = {0};
    for (int i = 0, colours = image->depth == DEPTH_RGB ? 0 : image->colours; i < colours; i++)
        tinted[i] = index_for(canvas, colour_mix(image->palette[i], colour, alpha));
    for (int y = 0; y < set->height; y++) {
        for (int x = 0; (x = grid_scan(set, x, y, true)) < set->width;) {
            for (int end = grid_scan(set, x, y, false); x < end; x++) {
                if (image->depth == DEPTH_RGB)
                    canvas_blend(canvas, x, y, colour, alpha);
                else
                    image_set_index(image, x, y, tinted[image_index(image, x, y)]);
            }
        }
    }
}

void canvas_fill(struct canvas *canvas, struct rectangle area, uint32_t colour)
{
    area = rectangle_clipped(area, canvas->image.width, canvas->image.height);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_blend(canvas, x, y, colour, OPAQUE);
}
