/* Finding what lies between two nodes that no route joins. */
#ifndef CLEW_SEARCH_GAP_H
#define CLEW_SEARCH_GAP_H

#include "grid/gap.h"

/* Takes a few bits of memory per cell, so that it can be asked of any map that was searched. The
 * caller destroys the gap, also after a failure. */
bool search_gap(const struct grid *grid, struct point a, struct point b, struct gap *gap,
                struct error *error);

#endif
