/* A crisp picture: two flat tones, with soft edges and two marks at most. */
#ifndef CLEW_RECOGNISE_EXACT_TWO_TONES_H
#define CLEW_RECOGNISE_EXACT_TWO_TONES_H

#include "recognise/page.h"

enum { NOISE_REACH = 7 }; /* Pixels from an edge: a block of a JPEG. */

enum tone { DARK, LIGHT };

/* The sets have the picture's size. */
struct two_tones {
    struct grid
        light; /* Empty if the picture is not crisp. It holds the marks, but no soft edge. */
    struct grid uneven_dark; /* Near the dark tone, but not it; or empty. */
    struct blobs marks;      /* A colour that an option names is no mark. */
    bool is_soft;            /* It may have soft edges or noise. */
    int threshold;           /* The luma that gives the same set; or NO_THRESHOLD. */
};

/* Looks at an area of the page. The caller destroys the tones, also after a failure. */
bool two_tones_find(struct two_tones *tones, const struct page *page, struct rectangle area,
                    struct error *error);
void two_tones_destroy(struct two_tones *tones);

#endif
