/* What lies under everything else: the picture itself, or the map drawn plain. */
#ifndef CLEW_OUTPUT_BACKDROP_H
#define CLEW_OUTPUT_BACKDROP_H

#include "output/viewport.h"

/* Creates the canvas, with `extra_rows` of paper below the map. It has as few bits to the pixel as
 * the routes need, unless `full_colour`. The caller destroys its image, also after a failure. */
bool backdrop_paint(struct canvas *canvas, const struct viewport *viewport, int extra_rows,
                    bool full_colour, struct error *error);

#endif
