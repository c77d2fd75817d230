/* A small copy of a picture, to be looked at. */
#ifndef CLEW_IMAGE_SHRINK_H
#define CLEW_IMAGE_SHRINK_H

#include "image/image.h"

/* Fills the first `height` rows of `small`, which is DEPTH_RGB and no larger than the picture. The
 * time follows the size of the copy, and not that of the picture. */
void image_shrink(struct image *small, int height, const struct image *picture);

/* Spreads the tones of a DEPTH_RGB image from black to white, which thin lines need after they have
 * been shrunk. */
void image_stretch_contrast(struct image *image);

#endif
