/* Strokes and fills with soft edges, on an image of DEPTH_RGB. Pixel 0,0 spans 0,0 to 1,1. */
#ifndef CLEW_TESTS_PICTURES_PAINT_H
#define CLEW_TESTS_PICTURES_PAINT_H

#include "grid/sets/vector.h"
#include "image/colour.h"
#include "image/image.h"

struct pen {
    struct image *image;
    uint32_t colour;
    double width;
};

/* With round caps. A line thinner than a pixel is paler instead. */
void paint_line(struct pen pen, struct vector from, struct vector to);
void paint_ring(struct pen pen, struct vector centre, double radius);
void paint_disc(struct image *image, struct vector centre, double radius, uint32_t colour);

/* The corners are those of a convex polygon, clockwise. */
void paint_polygon(struct image *image, const struct vector *corners, int count, uint32_t colour);

/* These two have hard edges: they cover the pixels whose middles lie within them. */
void paint_box(struct image *image, struct vector low, struct vector high, uint32_t colour);
void paint_frame(struct pen pen, struct vector low, struct vector high);

static inline void paint_pixel(struct image *image, int x, int y, uint32_t colour)
{
    colour_store(image_row(image, y) + 3 * (size_t)x, colour);
}

#endif
