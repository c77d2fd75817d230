/* Labels in boxes: the coordinates of points, and the numbers of targets. */
#ifndef CLEW_OUTPUT_DRAWING_LABELS_H
#define CLEW_OUTPUT_DRAWING_LABELS_H

#include <stdio.h>

#include "output/drawing/canvas.h"
#include "output/drawing/viewport.h"

double digits_width(const char *text, double height);
void digits_paint(struct canvas *canvas, struct vector middle, const char *text, double height,
                  uint32_t colour);

struct label {
    struct vector at;
    struct rectangle box;
    bool is_on_point; /* It needs no pointer. */
    char text[sizeof "-2147483648,-2147483648"];
};

struct labels {
    struct label *items;
    size_t count, capacity;
};

/* Adds one for each of the scene's labelled points, clear of the others if there is room; and those
 * of its targets. */
bool labels_add(struct labels *labels, const struct viewport *viewport, struct error *error);

void labels_paint(struct canvas *canvas, const struct labels *labels);
void labels_write_svg(FILE *out, const struct labels *labels);

#endif
