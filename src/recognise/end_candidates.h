/* The places that a picture itself offers as its ends. */
#ifndef CLEW_RECOGNISE_END_CANDIDATES_H
#define CLEW_RECOGNISE_END_CANDIDATES_H

#include "recognise/candidate.h"

struct end_candidate {
    struct point at; /* On the floor, or on a glyph. */
    struct end_origin origin;
    const struct door *door; /* The one that it is at; or NULL. */
    int64_t size;            /* Of a mark. */
    double penalty;          /* For a kind of end that is less certain. */
    int start_rank;          /* Higher is likelier to be the start than the goal. */
};

struct end_candidates {
    struct end_candidate items[MAX_BLOBS];
    int count;
};

void end_candidates_add(struct end_candidates *list, struct end_candidate candidate);

/* The blobs that are in the maze or at a door, the largest first and each place once. Much smaller
 * ones are left out as noise. */
void end_candidates_of_marks(struct end_candidates *list, const struct candidate *candidate,
                             const struct picture_info *info, const struct blobs *marks);

/* The doors into the largest region; and if that has fewer than two, the others as well. */
void end_candidates_of_doors(struct end_candidates *list, const struct candidate *candidate);

/* The two passages that stop at a frame, or at the picture's edge; or none. */
void end_candidates_of_stubs(struct end_candidates *list, const struct candidate *candidate);

/* Adds the centre, if the maze is round or has a room there. */
void end_candidates_add_centre(struct end_candidates *list, const struct candidate *candidate);

#endif
