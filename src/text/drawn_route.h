/* Recognising a route that is already drawn in a maze, so that it is not taken for a wall. */
#ifndef CLEW_TEXT_DRAWN_ROUTE_H
#define CLEW_TEXT_DRAWN_ROUTE_H

#include "text/legend.h"

enum { DRAWN_ROUTE = '*' };

/* Whether the cells of DRAWN_ROUTE make one line with no branches, in a map that has other walls.
 */
bool has_drawn_route(const struct legend *legend);

#endif
