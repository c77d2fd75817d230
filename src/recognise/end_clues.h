/* What a refusal can offer, and what --print grid labels. */
#ifndef CLEW_RECOGNISE_END_CLUES_H
#define CLEW_RECOGNISE_END_CLUES_H

#include "grid/grid.h"

enum { MAX_CLUES = 16, MAX_LIKELY_PAIRS = 2 };

/* What could be the ends of a maze, in the picture's own units. */
struct end_clues {
    struct point places[MAX_CLUES]; /* The ends that were chosen, then the doors and the marks. */
    int count;
    /* For a maze that was refused: a start and a goal, the most likely first. */
    struct point pairs[MAX_LIKELY_PAIRS][2];
    int pair_count;
    bool shows_no_maze; /* It was refused because nothing in it looks like a maze. */
};

#endif
