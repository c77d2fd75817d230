/* Colour laid over whole cells: fields, regions, marks and edits. The canvas is DEPTH_RGB. */
#ifndef CLEW_OUTPUT_DRAWING_OVERLAYS_H
#define CLEW_OUTPUT_DRAWING_OVERLAYS_H

#include "output/drawing/viewport.h"

/* Whether the scene has any overlay. */
bool overlays_needed(const struct scene *scene);

/* The rows that the view's key needs below the map; 0 if it has none. */
int overlays_key_height(const struct viewport *viewport);

/* Paints the edits, the regions of a gap, the key, and if asked the view's field or marks. */
void overlays_paint(struct canvas *canvas, const struct viewport *viewport, bool with_nodes);

#endif
