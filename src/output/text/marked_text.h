/* A text maze given back in its own style, with marks in it. */
#ifndef CLEW_OUTPUT_TEXT_MARKED_TEXT_H
#define CLEW_OUTPUT_TEXT_MARKED_TEXT_H

#include <stdio.h>

#include "grid/maze.h"

enum { ROUTE_GLYPH = 0 }; /* The first of "*o+@" that the maze does not use. */

/* Writes the maze's source text with `glyph` on each cell of `marked`, a set shaped like its grid.
 * The map's own start and goal marks stay as they are. `colour` adds terminal colours. */
bool marked_text_write(FILE *out, const struct maze *maze, const struct grid *marked, char glyph,
                       bool colour, struct error *error);

#endif
