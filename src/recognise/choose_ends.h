/* The start and the goal of a maze picture. */
#ifndef CLEW_RECOGNISE_CHOOSE_ENDS_H
#define CLEW_RECOGNISE_CHOOSE_ENDS_H

#include "recognise/candidate.h"

enum end_choosing {
    CHOOSE_UNAIDED, /* The options' places are ignored. */
    CHOOSE_WITH_GIVEN,
    CHOOSE_WITHOUT_GUESSES /* Only the options' places, coloured marks and doors. */
};

/* Sets the choice of a candidate that has its walls, and makes floor of the glyphs at its ends. An
 * end may stay missing. */
bool choose_ends(struct candidate *candidate, const struct picture_info *info,
                 enum end_choosing how, struct error *error);

#endif
