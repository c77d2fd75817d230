/* The edges of a picture, whatever its colours. */
#ifndef CLEW_RECOGNISE_EDGE_MAP_H
#define CLEW_RECOGNISE_EDGE_MAP_H

#include "grid/grid.h"
#include "image/image.h"

/* Creates the set of the pixels at which the colour changes by a good part of the picture's
 * strongest changes. */
bool edge_map(struct grid *edges, const struct image *image, struct error *error);

/* The usual distance from one dark or light stroke to the next, along rows and columns; or 0 if
 * there are too few. */
int stroke_period(const struct image *image, struct rectangle area);

#endif
