/* Ends that a file gives as numbers, or that its format implies. */
#ifndef CLEW_TEXT_STATED_ENDS_H
#define CLEW_TEXT_STATED_ENDS_H

#include "grid/end_search.h"

enum { MAX_STATED_POINTS = 4 }; /* The goal of a micromouse maze is four rooms. */

/* Starts zeroed, with no ends. Options and marks come before these. */
struct stated_ends {
    struct point points[2][MAX_STATED_POINTS]; /* By role. */
    int counts[2];
    const char *what; /* For the note, like "the numbers below the maze"; or NULL for no note. */
    enum note_level level;
    bool is_weak; /* Gaps in the border come before them too. */
};

/* A point past the limit is left out. */
static inline void stated_ends_add(struct stated_ends *ends, enum end_role role, struct point at)
{
    if (ends->counts[role] < MAX_STATED_POINTS)
        ends->points[role][ends->counts[role]++] = at;
}

#endif
