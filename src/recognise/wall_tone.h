/* Which of a picture's two tones is the wall. */
#ifndef CLEW_RECOGNISE_WALL_TONE_H
#define CLEW_RECOGNISE_WALL_TONE_H

#include "recognise/candidate.h"

/* The points that a candidate loses for signs that its floor is really the walls, or the margin
 * within a frame. Read the other way round, a maze's walls are themselves a kind of maze. */
bool wall_tone_penalty(const struct candidate *candidate, const struct blobs *marks,
                       double *penalty, struct error *error);

#endif
