/* What is known about a working copy of a picture before any guess at its walls. */
#ifndef CLEW_RECOGNISE_PICTURE_INFO_H
#define CLEW_RECOGNISE_PICTURE_INFO_H

#include "recognise/blobs.h"
#include "recognise/histogram.h"
#include "recognise/named_colours.h"
#include "recognise/resample.h"

/* All sets and points are the copy's. */
struct picture_info {
    struct resampled copy;
    const struct hints *hints;
    struct rectangle core;   /* Where the maze is. Ink beyond it is no wall. */
    int64_t *pixels_in_vain; /* See struct page. */
    struct plane luma;
    struct histogram histogram; /* Of the luma in the core. */
    bool is_crisp;              /* It has a few flat tones, and no soft edges. */
    double colourful;           /* The share of it that has a strong colour. */
    struct blobs marks;
    bool marks_are_crowded;  /* As in struct colour_survey. */
    struct grid named_walls; /* Of --walls; or empty. */
    struct grid named_floor; /* Floor whatever its tone: of --cost, --from and --to; or empty. */
    struct places places[2]; /* As in struct named_colours. */
};

/* Fills in the rest of an info that has its copy, hints and core, and is otherwise zeroed. The
 * caller destroys it, also after a failure. */
bool picture_info_complete(struct picture_info *info, const struct named_colours *named,
                           struct error *error);
void picture_info_destroy(struct picture_info *info);

/* Creates the floor of the levels from `least` to `most`, as --invert and the named colours
 * change it. */
bool picture_info_select_floor(const struct picture_info *info, const struct plane *plane,
                               int least, int most, struct grid *floor, struct error *error);

/* Creates the floor that the options prescribe, if walls_given(). */
bool picture_info_given_floor(const struct picture_info *info, struct grid *floor,
                              struct error *error);

#endif
