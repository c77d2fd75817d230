/* A stroke font of capitals and digits. Any other character is a space. */
#ifndef CLEW_TESTS_PICTURES_FONT_H
#define CLEW_TESTS_PICTURES_FONT_H

#include "pictures/paint.h"

double text_width(const char *text, double height);

/* Centres the text on `centre`. */
void paint_text(struct image *image, const char *text, struct vector centre, double height,
                uint32_t colour);
void paint_number(struct image *image, int number, struct vector centre, double height,
                  uint32_t colour);

#endif
