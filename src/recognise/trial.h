/* Studying one guess at the floor after another, and keeping the best reading. */
#ifndef CLEW_RECOGNISE_TRIAL_H
#define CLEW_RECOGNISE_TRIAL_H

#include "recognise/reading.h"

enum { FINEST_PHOTOGRAPHED = 4 }; /* A narrower passage is an artefact of the flattening. */

struct trial {
    const struct subject *subject;
    struct reading *best;
    struct error *error;
    int blockings; /* Readings that found the maze sound, but for a wall across the way. */
    bool negative;
    bool on_board;   /* So low a threshold may find the shadows within walls. */
    bool is_told;    /* The user has said what the walls are. */
    bool is_glimpse; /* One middling threshold is to be tried, and no other. */
    bool flattened;  /* That is right for a maze on paper, but it would hollow out a map's walls. */
};

/* Whether the best reading so far leaves no call for another. */
bool trial_is_settled(const struct trial *trial);

/* Takes over the floor. Its reading begins with the notes. */
bool trial_try_floor(struct trial *trial, struct grid *floor, const struct notes *notes);

#endif
