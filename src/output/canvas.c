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

/* What each index becomes, and each whole byte of indexes. */
struct recolouring {
    uint8_t indexes[PALETTE_SIZE], bytes[UINT8_MAX + 1];
};

static void find_tints(struct recolouring *tints, struct canvas *canvas, uint32_t colour, int alpha)
{
    const struct image *image = &canvas->image;
    for (int i = 0, colours = image->colours; i < colours; i++)
        tints->indexes[i] =
            (uint8_t)index_for(canvas, colour_mix(image->palette[i], colour, alpha));
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        for (int shift = 0; shift < 8; shift += image->depth)
            tints->bytes[byte] |=
                (uint8_t)(tints->indexes[byte >> shift & ((1U << image->depth) - 1)] << shift);
}

static void recolour_run(struct image *image, const struct recolouring *tints, int x, int end,
                         int y)
{
    int per_byte = 8 / image->depth;
    for (; x < end && (x & (per_byte - 1)); x++)
        image_set_index(image, x, y, tints->indexes[image_index(image, x, y)]);
    for (uint8_t *byte = image_row(image, y) + row_size(x, image->depth); x + per_byte <= end;
         x += per_byte, byte++)
        *byte = tints->bytes[*byte];
    for (; x < end; x++)
        image_set_index(image, x, y, tints->indexes[image_index(image, x, y)]);
}

void canvas_tint(struct canvas *canvas, const struct grid *set, uint32_t colour, int alpha)
{
    struct recolouring tints = {0};
    bool has_palette = canvas->image.depth != DEPTH_RGB;
    if (has_palette)
        find_tints(&tints, canvas, colour, alpha);
    for (int y = 0; y < set->height; y++) {
        for (int x = 0, end; (x = grid_scan(set, x, y, true)) < set->width; x = end) {
            end = grid_scan(set, x, y, false);
            if (has_palette)
                recolour_run(&canvas->image, &tints, x, end, y);
            for (; !has_palette && x < end; x++)
                canvas_blend(canvas, x, y, colour, alpha);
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
