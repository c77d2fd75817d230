/* The ends that --from and --to name, on a maze. People point roughly. */
#ifndef CLEW_RECOGNISE_GIVEN_ENDS_H
#define CLEW_RECOGNISE_GIVEN_ENDS_H

#include "recognise/candidate.h"

/* Adds an end to the candidate's choice for each place, in their order. A point in the outside
 * becomes the nearest door, and one on ink, or within a ring or a letter, the nearest floor. A
 * point on ink, or far from all passages, adds to the penalty, since it is evidence of what the
 * floor is. */
bool given_ends_add(struct candidate *candidate, const struct picture_info *info,
                    struct error *error);

#endif
