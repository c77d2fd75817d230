/* The scenes of several mazes of one picture, joined into one. It keeps nothing of a scene but the
 * picture, so each maze can be destroyed before the next is read. */
#ifndef CLEW_OUTPUT_DRAWING_COLLAGE_H
#define CLEW_OUTPUT_DRAWING_COLLAGE_H

#include "output/drawing/tracing.h"

/* Starts zeroed but for `room`, and must stay where it is. */
struct collage {
    struct point room;  /* As for viewport_create(). The scene must be drawn in the same. */
    struct scene scene; /* Valid once one has been added. */
    struct maze floor;  /* Of all the mazes. It has no ends. */
    struct tracing tracing;
    struct gap gaps; /* The regions of all the mazes that have no route. */
};

/* The other views have a value for each cell, on a scale that is one maze's own. */
static inline bool collage_can_show(enum view view)
{
    return view == VIEW_ROUTE || view == VIEW_GRID;
}

bool collage_add(struct collage *collage, const struct scene *scene, struct error *error);
void collage_destroy(struct collage *collage);

#endif
