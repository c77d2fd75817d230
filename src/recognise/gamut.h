/* The colours that a picture's walls, floor and page account for. Soft edges blend them, shadows
 * dim them, and JPEG gives one's tint to another's pixels, so tints are compared without their
 * lightness: whatever lies between the common ones and grey is nothing new. */
#ifndef CLEW_RECOGNISE_GAMUT_H
#define CLEW_RECOGNISE_GAMUT_H

#include "image/image.h"

enum { GAMUT_WAYS = 12 };

struct gamut {
    bool is_grey;          /* No tint is common. */
    int reach[GAMUT_WAYS]; /* How far the common tints go from grey, each way round the hues. */
};

/* A tint is common if it has over `percent` of the picture, or is spread over much of it, as thin
 * walls are. */
struct gamut gamut_of(const struct image *image, int percent);

/* How far beyond the gamut a colour lies, in about the units of its channels. */
int gamut_excess(const struct gamut *gamut, uint32_t colour);

#endif
