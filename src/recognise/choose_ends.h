/* The start and the goal of a maze picture. */
#ifndef CLEW_RECOGNISE_CHOOSE_ENDS_H
#define CLEW_RECOGNISE_CHOOSE_ENDS_H

#include "recognise/candidate.h"

/* Sets the choice of a candidate that has its walls, and makes floor of the glyphs at its ends.
 * Unless `use_given_ends`, the options' places are ignored. An end may stay missing. */
bool choose_ends(struct candidate *candidate, const struct picture_info *info, bool use_given_ends,
                 struct error *error);

#endif
