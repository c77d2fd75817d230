/* Views as pictures: route, field, flow, order, grid, regions, chokes, explored and ties.
 * Write errors are left in the stream for the caller to find. */
#ifndef CLEW_OUTPUT_DRAWING_PICTURE_H
#define CLEW_OUTPUT_DRAWING_PICTURE_H

#include <stdio.h>

#include "output/scene.h"

bool picture_write_png(FILE *out, const struct scene *scene, struct error *error);
bool picture_write_svg(FILE *out, const struct scene *scene, struct error *error);

/* As SVG, on the scene's paper. app/batch/book.h makes a PDF of such pages. */
bool picture_write_page(FILE *out, const struct scene *scene, struct error *error);

/* The flood spreading, if the scene has a field, and then the routes being walked. */
bool picture_write_gif(FILE *out, const struct scene *scene, struct error *error);

/* The room that a GIF gives a picture, as for viewport_create(). */
struct point picture_gif_room(int scale);

#endif
