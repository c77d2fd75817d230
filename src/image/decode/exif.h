/* The EXIF orientation, with which a camera says how to turn a picture. */
#ifndef CLEW_IMAGE_DECODE_EXIF_H
#define CLEW_IMAGE_DECODE_EXIF_H

#include "base/bytes.h"
#include "image/image.h"

/* The orientation, from 1 to 8, in EXIF data with or without its "Exif" header; or 0. */
uint32_t exif_orientation(struct bytes exif);

/* Replaces the image with one that is upright. An unknown orientation changes nothing. */
bool exif_turn_upright(struct image *image, uint32_t orientation, struct error *error);

#endif
