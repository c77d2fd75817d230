/* Thinning a set to lines that are one cell wide. */
#ifndef CLEW_SEARCH_SKELETON_H
#define CLEW_SEARCH_SKELETON_H

#include "grid/grid.h"

/* Keeps the anchors, the ends of lines, and how the set is joined side to side and goes round its
 * holes. The ends of lines wear away too in the first `blunt_rounds` layers, so that a rough edge
 * grows no spurs. The time is linear. */
bool skeleton_thin(struct grid *set, const struct grid *anchors, int blunt_rounds,
                   struct error *error);

#endif
