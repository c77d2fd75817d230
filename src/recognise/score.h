/* How far a candidate is to be believed. tuning.h has the scale. */
#ifndef CLEW_RECOGNISE_SCORE_H
#define CLEW_RECOGNISE_SCORE_H

#include "recognise/candidate.h"

/* Sets the score of a candidate's walls, which is the most that it can have in the end. */
bool score_walls(struct candidate *candidate, const struct picture_info *info, struct error *error);

/* Sets the verdict and the score of a candidate whose ends have been looked for. */
bool score_route(struct candidate *candidate, const struct picture_info *info, struct error *error);

#endif
