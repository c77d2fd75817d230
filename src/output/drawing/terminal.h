/* Showing a scene on a terminal. */
#ifndef CLEW_OUTPUT_DRAWING_TERMINAL_H
#define CLEW_OUTPUT_DRAWING_TERMINAL_H

#include <stdio.h>

#include "output/scene.h"

/* Coloured characters, or one of the protocols for real pictures. */
enum graphics { GRAPHICS_BLOCKS, GRAPHICS_KITTY, GRAPHICS_ITERM };

struct terminal {
    int columns, lines; /* 0 if the output is no terminal. */
    int width, height;  /* In pixels; or 0 if it does not say. */
    enum graphics graphics;
};

/* The picture is fitted to the window. */
bool terminal_show(FILE *out, const struct scene *scene, struct terminal terminal,
                   struct error *error);

/* The room that it gets, as for viewport_create(). */
struct point terminal_room(struct terminal terminal);

#endif
