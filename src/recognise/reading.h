/* One way of reading a picture as a maze: what is floor, what lies outside, where the ends are,
 * and how well all that hangs together. */
#ifndef CLEW_RECOGNISE_READING_H
#define CLEW_RECOGNISE_READING_H

#include "base/notes.h"
#include "grid/hints.h"
#include "recognise/hues.h"
#include "recognise/outline.h"

enum side { START, GOAL };

/* What is known before any guess at the ink. */
struct subject {
    const struct image *image;
    const struct hints *hints;
    struct blobs marks;
    bool is_crisp;      /* It has a few flat tones, and no soft edges. */
    double colourful;   /* The share of the picture that has a strong colour. */
    struct grid opened; /* Floor whatever its tone: the colours that options name. May be empty. */
    struct places places[2]; /* The hints' own, but with each blob of a named colour as a point. */
};

/* From worst to best. */
enum rank {
    RANK_NO_MAZE,
    RANK_NO_ENDS,
    RANK_NO_ROUTE, /* The ends are clear, and not connected. */
    RANK_LIKELY,   /* Connected, but found by a weaker rule. */
    RANK_CLEAR
};

struct reading {
    struct grid floor;
    bool negative; /* The walls are the lighter. */
    struct body body;
    struct outline outline;
    bool is_open_sided;  /* It has no outer wall, and so no outside. */
    bool may_be_swapped; /* Its floor may be the walls, joining two marks. */
    struct ends ends[2];
    enum rank rank;
    double ends_share; /* With no route: of the inner floor, in the regions of the two ends. */
    struct notes notes;
};

/* Works out the rest of a reading whose floor is set. With `peel`, as for body_find(). */
bool reading_study(struct reading *reading, const struct subject *subject, bool peel,
                   struct error *error);

/* The same for a floor whose outer wall is a plain rectangle with two gaps, which needs no study.
 * For any other, leaves the rank at RANK_NO_MAZE. */
bool reading_glance(struct reading *reading, const struct subject *subject, struct error *error);

/* Whether the walls are so much wider than the passages that the two may have been swapped. */
static inline bool is_inside_out(const struct reading *reading)
{
    return 2 * reading->body.wall > 3 * reading->body.corridor + 2;
}

/* Whether nearly all the floor is in one region, or behind its two doors. */
bool reading_is_whole(const struct reading *reading);

/* Whether it has found the walls, whatever it made of the ends. */
bool reading_is_credible(const struct reading *reading);

void reading_destroy(struct reading *reading);

#endif
