/* Lines with round ends. One point makes a disc. */
#ifndef CLEW_OUTPUT_STROKE_H
#define CLEW_OUTPUT_STROKE_H

#include "output/canvas.h"

/* With a soft edge. At a width of 0 it is whole pixels. */
void canvas_stroke(struct canvas *canvas, const struct vector *points, size_t count, double width,
                   uint32_t colour);

/* Adds the pixels of a broad line to a set. It leaves out bends that the width would hide. */
void set_stroke(struct grid *set, const struct vector *points, size_t count, double width);

#endif
