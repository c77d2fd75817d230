/* Saying why a picture was not read, and what to try. */
#ifndef CLEW_RECOGNISE_REFUSAL_H
#define CLEW_RECOGNISE_REFUSAL_H

#include "recognise/candidate.h"

/* Words the error for the best candidate, whose ends are missing or were not believed. */
void describe_refusal(const struct candidate *candidate, const struct picture_info *info,
                      struct error *error);

#endif
