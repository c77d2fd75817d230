/* Pixels to paint on. Pixel (x, y) covers the square from there to (x + 1, y + 1). */
#ifndef CLEW_OUTPUT_CANVAS_H
#define CLEW_OUTPUT_CANVAS_H

#include "grid/grid.h"
#include "image/colour.h"
#include "image/palette.h"

struct vector {
    double x, y;
};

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

/* Digits and points, `size` pixels to the dot. */
enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 7 };
void canvas_write(struct canvas *canvas, struct point corner, const char *text, int size,
                  uint32_t colour);

#endif
