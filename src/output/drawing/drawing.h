/* A scene made ready to be drawn, in any format and at any moment of an animation. */
#ifndef CLEW_OUTPUT_DRAWING_DRAWING_H
#define CLEW_OUTPUT_DRAWING_DRAWING_H

#include "output/drawing/tracing.h"

/* Must stay where it is. */
struct drawing {
    struct viewport viewport;
    const struct tracing *tracing; /* The scene's, or else the next. */
    struct tracing own_tracing;
    uint32_t route_colour;
    struct grid halo; /* The pixels round routes that are too thin to see; or empty. */
};

/* `room` is as for viewport_create(). The caller destroys the drawing, also after a failure. */
bool drawing_create(struct drawing *drawing, const struct scene *scene, struct point room,
                    struct error *error);
void drawing_destroy(struct drawing *drawing);

/* Creates the canvas with the backdrop and the overlays; see overlays_paint(). The caller destroys
 * its image, also after a failure. */
bool drawing_begin(const struct drawing *drawing, struct canvas *canvas, bool with_nodes,
                   struct error *error);

/* Adds the ends and the labels, and if asked the routes. */
void drawing_finish(const struct drawing *drawing, struct canvas *canvas, bool with_routes);

/* Creates the finished picture. The caller destroys it, also after a failure. */
bool drawing_paint(struct image *image, const struct scene *scene, struct point room,
                   struct error *error);

#endif
