/* Strokes that do not quite meet. A route through a crack is no route. */
#ifndef CLEW_RECOGNISE_CRACKS_H
#define CLEW_RECOGNISE_CRACKS_H

#include "grid/maze.h"

/* Creates a floor whose walls are thicker by `radius`. Each of the ends, starts and goals, keeps
 * the floor round it, so that it need not move. */
bool cracks_narrow(struct grid *narrowed, const struct grid *floor, const struct ends ends[2],
                   int radius, struct error *error);

/* Narrows the floor itself in that way, if that joins some of its walls or if `always`. */
bool cracks_close(struct maze *pixels, int radius, bool always, struct error *error);

#endif
