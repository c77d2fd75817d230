/* Colour quantisation: the same picture in fewer colours. */
#ifndef CLEW_IMAGE_ENCODE_QUANTISE_H
#define CLEW_IMAGE_ENCODE_QUANTISE_H

#include "image/image.h"

/* Creates a copy of depth 8 with at most `most` colours. Colours that differ by 8 or more in some
 * channel are all kept exactly, if there is room for them. */
bool image_quantise(struct image *copy, const struct image *image, int most, struct error *error);

#endif
