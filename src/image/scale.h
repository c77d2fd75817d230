/* A copy of a picture at another size. */
#ifndef CLEW_IMAGE_SCALE_H
#define CLEW_IMAGE_SCALE_H

#include "image/image.h"

/* Fills `scaled`, which is DEPTH_RGB, with an area of the picture. Each pixel is the mean of what
 * lies under it. */
bool image_scale(const struct image *scaled, const struct image *picture, struct rectangle area,
                 int threads, struct error *error);

/* Spreads the tones of a DEPTH_RGB image from black to white, which thin lines need after they have
 * been shrunk. */
void image_stretch_contrast(struct image *image);

#endif
