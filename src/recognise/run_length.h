/* The usual width of the strokes or the gaps of a set. */
#ifndef CLEW_RECOGNISE_RUN_LENGTH_H
#define CLEW_RECOGNISE_RUN_LENGTH_H

#include "grid/grid.h"

/* The usual length of the runs of `set`, or of what is not in it, that begin and end within the
 * box; or 0 if there are none. */
int usual_run(const struct grid *set, struct rectangle box, bool members);

#endif
