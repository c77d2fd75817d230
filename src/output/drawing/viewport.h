/* How a scene lies on a picture: the scale, and which cell is under each pixel. */
#ifndef CLEW_OUTPUT_DRAWING_VIEWPORT_H
#define CLEW_OUTPUT_DRAWING_VIEWPORT_H

#include "output/drawing/canvas.h"
#include "output/scene.h"

enum {
    PAPER = 0xffffff,
    INK = 0x1d2433,
    START_COLOUR = 0x00a550,
    GOAL_COLOUR = 0x1c5cf0,
    HALO_ALPHA = 102, /* The walls still show through it. */
};

/* By pixel of the picture. */
struct axis {
    int *source; /* The cell of the source maze. */
    int *cell;   /* The cell of the maze that was searched; -1 in its margin. */
    int *node;   /* The nearest node of that. */
};

struct viewport {
    const struct scene *scene;
    double scale;      /* Pixels to the input's unit. */
    int wall;          /* For line art: the thickness of a wall in pixels. Otherwise 0. */
    int width, height; /* Of the map on the picture. */
    struct axis x, y;
    double corridor;   /* The usual width of a passage, in pixels of the picture. */
    double line_width; /* Of a route; 0 for single pixels. */
    bool is_plan; /* The route goes straight from door to door, whose width is the `corridor`. */
    double halo_width; /* 0 unless the passages are too narrow for a line that can be seen. */
};

/* At the scene's scale, or else one that suits. Unless `room` has no width, the picture is no
 * larger than that. The caller destroys the viewport, also after a failure. */
bool viewport_create(struct viewport *viewport, const struct scene *scene, struct point room,
                     struct error *error);
void viewport_destroy(struct viewport *viewport);

/* The middle of an input position, and of a node. */
struct vector viewport_position(const struct viewport *viewport, struct point at);
struct vector viewport_node(const struct viewport *viewport, struct point node);

static inline bool viewport_is_floor(const struct viewport *viewport, int x, int y)
{
    return x >= 0 && y >= 0 && x < viewport->width && y < viewport->height &&
           grid_open(&viewport->scene->source->grid, viewport->x.source[x], viewport->y.source[y]);
}

#endif
