/* What a picture's histogram tells of its ink and its paper. Ink is the darker. */
#ifndef CLEW_RECOGNISE_HISTOGRAM_H
#define CLEW_RECOGNISE_HISTOGRAM_H

#include "recognise/plane.h"

struct histogram {
    uint64_t counts[LEVELS], total; /* Of a sample, in a large picture. */
    int distinct;                   /* Levels that occur. */
    int otsu;                       /* Otsu's threshold: ink is below it. */
    int ink, paper;                 /* The commonest level on each side. */
};

void histogram_of(struct histogram *histogram, const struct plane *plane, struct rectangle area);

/* The share of the pixels whose level lies from `least` to `most`. */
double histogram_share(const struct histogram *histogram, int least, int most);

/* A threshold `caution` percent of the way from the split to the paper, or if that is negative,
 * to the ink. The more caution, the fainter the lines that count as walls. */
int histogram_threshold(const struct histogram *histogram, int caution);

#endif
