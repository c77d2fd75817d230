/* What a picture says in colour: marks, and the colours that options name. */
#ifndef CLEW_RECOGNISE_HUES_H
#define CLEW_RECOGNISE_HUES_H

#include "grid/grid.h"
#include "image/image.h"

enum {
    MAX_BLOBS = 64,
    SPECK_RATIO = 40 /* A blob so many times smaller than the largest is noise. */
};

struct blob {
    struct rectangle box;
    int64_t size;
    struct point pixel; /* The one nearest to its middle... */
    uint32_t colour;    /* ...and the colour of that. */
};

struct blobs {
    struct grid pixels; /* Empty if there are none. */
    struct blob items[MAX_BLOBS];
    int count; /* The largest, in reading order. */
};

/* Finds the compact blobs of strong colours that are rare in the picture. `colourful` gets the
 * share of it that has a strong colour at all. The caller destroys the pixels, also after a
 * failure. */
bool hues_find_marks(const struct image *image, struct blobs *marks, double *colourful,
                     struct error *error);

/* Lists the blobs of the set in `blobs->pixels`. */
bool hues_list_blobs(const struct image *image, struct blobs *blobs, struct error *error);

/* Creates the set of pixels that have a named colour: that very one if the picture has it, and
 * otherwise what a person would call so. */
bool hues_select(const struct image *image, const char *name, size_t length, struct grid *set,
                 struct error *error);

/* How likely a mark of this colour is the start rather than the goal; higher is likelier. */
int hues_start_rank(uint32_t colour);

/* Whether a colour is so pure that someone chose it, and no compression or camera made it. */
bool hues_is_vivid(uint32_t colour);

#endif
