/* What a picture holds: a plain maze, the mazes of a page, or a map. */
#ifndef CLEW_RECOGNISE_PAGE_STUDY_H
#define CLEW_RECOGNISE_PAGE_STUDY_H

#include "recognise/page_reading.h"

struct page_study {
    struct page page;
    int64_t pixels_in_vain;
    struct picture_info whole; /* At full size. Made only when it is needed, or cheap. */
    int unexplored;            /* The flat grey of a robot's map; or NO_TONE. */

    /* What was found: a plain maze, or the mazes of a page, or with neither a map. */
    struct candidate plain;
    struct page_readings readings;

    struct error *error; /* Of the current call. */
};

/* Looks at an area of the picture. The study starts zeroed, must not be moved, and borrows the
 * picture and the hints. The caller destroys it, also after a failure. */
bool page_study_make(struct page_study *study, const struct image *image, const struct hints *hints,
                     struct rectangle area, struct error *error);
void page_study_destroy(struct page_study *study);

/* Makes `whole`, unless that has been done. */
bool page_study_whole(struct page_study *study);

/* Whether one of its readings is a maze, and not a map. */
bool page_study_is_maze(const struct page_study *study, const struct area_reading *reading);

/* Whether the picture has to supply an end. */
bool lacks_ends(const struct hints *hints);

#endif
