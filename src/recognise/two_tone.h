/* Whether a picture really has two tones where a candidate has wall and floor. Any photograph or
 * chart can be thresholded into something like a maze. */
#ifndef CLEW_RECOGNISE_TWO_TONE_H
#define CLEW_RECOGNISE_TWO_TONE_H

#include "recognise/candidate.h"

/* How much the floor's colour changes near a wall, as a share of the step from floor to wall. It is
 * near 0 for a drawing in any light, and near 1 for a smooth or a many-coloured picture. */
double floor_unevenness(const struct candidate *candidate, const struct image *image);

#endif
