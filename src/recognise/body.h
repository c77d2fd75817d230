/* Telling a maze's walls from the other ink on the page. */
#ifndef CLEW_RECOGNISE_BODY_H
#define CLEW_RECOGNISE_BODY_H

#include "grid/grid.h"

enum { MAX_DOTS = 3 };

/* Whether one piece of the body surrounds the rest, and may be no part of the maze. */
enum frame {
    FRAME_NONE,
    FRAME_MAYBE, /* Nothing branches off it, or it stands more than a passage away. */
    FRAME_SURE   /* Both. */
};

struct body {
    struct grid clear; /* All but the walls. */
    struct rectangle box;
    int corridor; /* The usual width of a passage; 0 if there is no maze to speak of. */
    int wall;     /* And of a wall. */
    enum frame frame;

    /* Blots that stand free within the passages. MAX_DOTS stands for that many or more. */
    struct rectangle dots[MAX_DOTS];
    int dot_count;
};

/* With `peel`, leaves out the piece of ink that spreads the widest. The caller destroys the set,
 * also after a failure. */
bool body_find(struct body *body, const struct grid *floor, bool peel, struct error *error);

/* The usual length of the runs of `set`, or of what is not in it, that end within the box. */
int usual_run(const struct grid *set, struct rectangle box, bool members);

/* How many pieces the ink is in. */
bool count_ink_pieces(const struct grid *floor, size_t *count, struct error *error);

#endif
