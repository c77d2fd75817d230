/* Reading one area of a picture as a maze. */
#ifndef CLEW_RECOGNISE_AREA_READING_H
#define CLEW_RECOGNISE_AREA_READING_H

#include "recognise/selector.h"

/* The picture, and what the options say about it. */
struct page {
    const struct image *picture;
    const struct hints *hints;
    struct rectangle area; /* The part that is looked at. */
    struct named_colours named;
    int64_t *pixels_in_vain; /* Counts those of the candidates that have led to no maze. */
};

struct area_reading {
    struct picture_info info;
    struct candidate best;
    struct selection selection;
    bool is_cut_out; /* Its walls reach an edge of the area that is not the page's. */
};

/* Reads `area` as a grid of tiles, or else by thresholds on a copy of a size that suits its
 * passages. The caller destroys the reading, also after a failure. */
bool area_read(struct area_reading *reading, const struct page *page, struct rectangle area,
               struct error *error);
void area_reading_destroy(struct area_reading *reading);

#endif
