/* Marks that stand out by their colour. */
#ifndef CLEW_RECOGNISE_COLOUR_MARKS_H
#define CLEW_RECOGNISE_COLOUR_MARKS_H

#include "recognise/blobs.h"

struct colour_survey {
    double colourful; /* The share of the picture that has a strong colour at all. */
    bool is_crowded;  /* Many other patches of rare colours are as large as the marks. */
};

/* Finds the compact blobs of strong colours that are rare in the picture. The caller destroys the
 * pixels, also after a failure. */
bool colour_marks_find(const struct image *image, struct blobs *marks, struct colour_survey *survey,
                       struct error *error);

#endif
