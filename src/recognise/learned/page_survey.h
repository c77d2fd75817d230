/* Finding the mazes of a page with the network, and the scale at which it reads them best. */
#ifndef CLEW_RECOGNISE_LEARNED_PAGE_SURVEY_H
#define CLEW_RECOGNISE_LEARNED_PAGE_SURVEY_H

#include "grid/sets/components.h"
#include "recognise/learned/view.h"
#include "recognise/page.h"

enum { MAX_MAZES = 64 };

struct page_survey {
    struct view view;
    struct grid inside; /* What the network takes for maze, in the view. */
    /* The components of that, in reading order, but for those far smaller than the largest. */
    struct component mazes[MAX_MAZES];
    int count;
    struct rectangle
        lost;       /* In the picture: a maze that this scale does not show well; or empty. */
    bool is_second; /* It was made by page_survey_closer(). */
};

/* The caller destroys the survey, also after a failure. */
bool page_survey_make(struct page_survey *survey, const struct page *page, struct error *error);

/* A second opinion on one maze of a survey. It is enlarged, and the network is told of the points
 * that the options give. */
bool page_survey_closer(struct page_survey *closer, const struct page_survey *survey,
                        const struct page *page, struct error *error);

void page_survey_destroy(struct page_survey *survey);

/* The usual distance between the passages of a maze, in pixels of the view. */
double page_survey_pitch(const struct page_survey *survey, const struct component *maze);

/* Reading order. Mazes whose rows overlap by half are in one row. */
bool comes_before(struct rectangle a, struct rectangle b);

#endif
