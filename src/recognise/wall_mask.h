/* Telling a maze's walls from the other ink on the page. */
#ifndef CLEW_RECOGNISE_WALL_MASK_H
#define CLEW_RECOGNISE_WALL_MASK_H

#include "grid/grid.h"

/* Whether one component surrounds the rest, and may be no part of the maze. */
enum frame {
    FRAME_NONE,
    FRAME_MAYBE, /* Nothing branches off it, or it stands more than a passage away. */
    FRAME_SURE   /* Both. */
};

struct wall_mask {
    struct grid clear;  /* All but the walls. */
    struct grid glyphs; /* Letters, dots and drawings that stand free among the walls. */
    struct rectangle box;
    int corridor; /* The usual width of a passage; 0 if there is no maze to speak of. */
    int wall;     /* And of a wall. */
    enum frame frame;
    bool fills_picture; /* There is no outside. Set by the caller, with the box. */
};

/* Looks only at the ink within `core`. With `drop_frame`, leaves out the component that spreads the
 * widest. The caller destroys the mask, also after a failure. */
bool wall_mask_find(struct wall_mask *mask, const struct grid *floor, struct rectangle core,
                    bool drop_frame, struct error *error);
void wall_mask_destroy(struct wall_mask *mask);

#endif
