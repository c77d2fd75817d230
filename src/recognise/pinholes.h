/* Strokes that do not quite meet. */
#ifndef CLEW_RECOGNISE_PINHOLES_H
#define CLEW_RECOGNISE_PINHOLES_H

#include "grid/maze.h"

/* Thickens the walls by a small part of a passage, if that joins some of them and still leaves the
 * ends connected. A route through a crack is no route. */
bool pinholes_close(struct maze *pixels, struct error *error);

#endif
