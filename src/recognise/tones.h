/* What a picture's histogram tells of its ink and its paper. Ink is the darker. */
#ifndef CLEW_RECOGNISE_TONES_H
#define CLEW_RECOGNISE_TONES_H

#include "recognise/plane.h"

struct tones {
    uint64_t counts[LEVELS], total; /* Of a sample, in a large picture. */
    int distinct;                   /* Levels that occur. */
    int split;                      /* Otsu's threshold: ink is below it. */
    int ink, paper;                 /* The commonest level on each side. */
};

void tones_survey(struct tones *tones, const struct plane *plane);

/* Keeps only what was taken for ink, and parts that anew. Returns whether it has two tones. */
bool tones_drop_page(struct tones *tones);

/* The share of the pixels whose level lies from `least` to `most`. */
double tones_share(const struct tones *tones, int least, int most);

/* A threshold `caution` percent of the way from the split to the paper, or if that is negative,
 * to the ink. The more caution, the fainter the lines that count as walls. */
int tones_threshold(const struct tones *tones, int caution);

#endif
