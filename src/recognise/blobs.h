/* The separate spots of a set of pixels. Spots that nearly touch, like the letters of a word, are
 * one blob. */
#ifndef CLEW_RECOGNISE_BLOBS_H
#define CLEW_RECOGNISE_BLOBS_H

#include "grid/grid.h"
#include "image/image.h"

enum { MAX_BLOBS = 64 };

struct blob {
    struct rectangle box;
    int64_t size;
    struct point pixel; /* The one nearest to its middle... */
    uint32_t colour;    /* ...and the colour of that. */
};

struct blobs {
    struct grid pixels; /* Empty if there are none. */
    struct blob items[MAX_BLOBS];
    int count; /* In reading order. At MAX_BLOBS, there may be more. */
};

/* Lists the blobs of `blobs->pixels`, joining spots that are up to twice `reach` apart. */
bool blobs_list(struct blobs *blobs, const struct image *image, int reach, struct error *error);

/* Takes those off the list that are far smaller than the largest. */
void blobs_drop_specks(struct blobs *blobs);

#endif
