/* Views as pictures: route, field, flow, order, grid, regions, chokes and explored.
 * Write errors are left in the stream for the caller to find. */
#ifndef CLEW_OUTPUT_PICTURE_H
#define CLEW_OUTPUT_PICTURE_H

#include <stdio.h>

#include "output/scene.h"

bool picture_write_png(FILE *out, const struct scene *scene, struct error *error);
bool picture_write_svg(FILE *out, const struct scene *scene, struct error *error);

/* The flood spreading, if the scene has a field, and then the routes being walked. */
bool picture_write_gif(FILE *out, const struct scene *scene, struct error *error);

/* Coloured characters, fitted to a window of so many columns and lines. */
bool picture_write_terminal(FILE *out, const struct scene *scene, int columns, int lines,
                            struct error *error);

/* The room that those two give a picture, as for viewport_create(). */
struct point picture_gif_room(int scale);
struct point picture_terminal_room(int columns, int lines);

#endif
