/* Marks that stand out by their colour. */
#ifndef CLEW_RECOGNISE_COLOUR_MARKS_H
#define CLEW_RECOGNISE_COLOUR_MARKS_H

#include "recognise/blobs.h"

/* Finds the compact blobs of strong colours that are rare in the picture. `colourful` gets the
 * share of it that has a strong colour at all. The caller destroys the pixels, also after a
 * failure. */
bool colour_marks_find(const struct image *image, struct blobs *marks, double *colourful,
                       struct error *error);

#endif
