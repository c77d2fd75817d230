/* Saying why a picture was not read, and what to try. */
#ifndef CLEW_RECOGNISE_REFUSAL_H
#define CLEW_RECOGNISE_REFUSAL_H

#include "recognise/candidate.h"
#include "recognise/picture_maze.h"

/* Lists the places that could be the candidate's ends, unless the options give both. */
void list_clues(const struct candidate *candidate, const struct picture_info *info,
                struct end_clues *clues);

/* Adds the most likely pairs of ends; none if the candidate is no maze. */
void pair_clues(const struct candidate *candidate, const struct picture_info *info,
                struct end_clues *clues);

/* Words the error for the best candidate, whose ends are missing or were not believed. */
void describe_refusal(const struct candidate *candidate, const struct picture_info *info,
                      struct error *error);

#endif
