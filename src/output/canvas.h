/* Pixels to paint on. Pixel (x, y) covers the square from there to (x + 1, y + 1). */
#ifndef CLEW_OUTPUT_CANVAS_H
#define CLEW_OUTPUT_CANVAS_H

#include "grid/grid.h"
#include "grid/vector.h"
#include "image/colour.h"
#include "image/palette.h"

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

/* A smooth line with round ends; one point makes a disc. At a width of 0 it is whole pixels. */
void canvas_stroke(struct canvas *canvas, const struct vector *points, size_t count, double width,
                   uint32_t colour);

#endif
