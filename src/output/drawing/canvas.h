/* Pixels to paint on. Pixel (x, y) covers the square from there to (x + 1, y + 1). */
#ifndef CLEW_OUTPUT_DRAWING_CANVAS_H
#define CLEW_OUTPUT_DRAWING_CANVAS_H

#include "grid/grid.h"
#include "grid/sets/vector.h"
#include "image/colour.h"
#include "image/image.h"

/* Below DEPTH_RGB, colours are added as they are painted; once there is no room, the nearest does.
 */
struct canvas {
    struct image image;
    struct palette added;
    uint8_t index_of_added[PALETTE_SIZE];

    /* If set, lines and discs go only where the stencil's cell for the pixel is open. */
    const struct grid *stencil;
    const int *stencil_x, *stencil_y; /* By pixel; -1 beyond the stencil. */
};

/* Keeps a place for a colour, ahead of any blends. Says whether there was one. */
bool canvas_reserve(struct canvas *canvas, uint32_t colour);

void canvas_blend(struct canvas *canvas, int x, int y, uint32_t colour, int alpha);
void canvas_fill(struct canvas *canvas, struct rectangle area, uint32_t colour);

/* Blends a colour into each pixel of a set, which is no larger than the canvas. */
void canvas_tint(struct canvas *canvas, const struct grid *set, uint32_t colour, int alpha);

static inline bool canvas_is_paintable(const struct canvas *canvas, int x, int y)
{
    return !canvas->stencil ||
           grid_open(canvas->stencil, canvas->stencil_x[x], canvas->stencil_y[y]);
}

/* With a soft edge. At a width of 0 it is whole pixels. */
void canvas_stroke(struct canvas *canvas, const struct vector *points, size_t count, double width,
                   uint32_t colour);

/* Adds the pixels of a broad line to a set. It leaves out bends that the width would hide. */
void set_stroke(struct grid *set, const struct vector *points, size_t count, double width);

#endif
