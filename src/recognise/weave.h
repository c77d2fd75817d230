/* Weave mazes, whose passages cross on bridges. */
#ifndef CLEW_RECOGNISE_WEAVE_H
#define CLEW_RECOGNISE_WEAVE_H

#include "grid/maze.h"
#include "recognise/tile_pitch.h"

struct weave {
    struct tile_axis across, down;
    struct grid rooms;      /* At step 2, with its doors. Empty if the floor is no weave. */
    struct tunnels tunnels; /* In the cells of that grid. */
    int loose_ends;         /* Crossings that are unclear, such as a way under with no way out. */
};

/* Looks for a weave of square rooms in `box`. The caller destroys it, also after a failure. */
bool weave_find(struct weave *weave, const struct grid *floor, struct rectangle box,
                struct error *error);
void weave_destroy(struct weave *weave);

/* Whether `weave` is one, and has fewer loose ends than `other`, if that is one too. */
bool weave_is_better(const struct weave *weave, const struct weave *other);

/* The pixel in the middle of a cell of `rooms`. It may lie just off the picture. */
struct point weave_position(const struct weave *weave, struct point cell);

#endif
