/* Numbers in smooth strokes, at any size. The text has only digits, commas and points. */
#ifndef CLEW_OUTPUT_DIGITS_H
#define CLEW_OUTPUT_DIGITS_H

#include "output/stroke.h"

double digits_width(const char *text, double height);
void digits_paint(struct canvas *canvas, struct vector middle, const char *text, double height,
                  uint32_t colour);

#endif
