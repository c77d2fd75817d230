/* A working copy of a part of a picture, at a size that suits its maze, and the way back. */
#ifndef CLEW_RECOGNISE_RESAMPLE_H
#define CLEW_RECOGNISE_RESAMPLE_H

#include "grid/grid.h"
#include "image/image.h"

struct resampled {
    struct image image;
    /* Column x covers the picture's columns from x_edges[x] up to x_edges[x + 1], and rows
     * likewise. Both are NULL if `image` is the whole picture, whose pixels it then borrows. */
    int *x_edges, *y_edges;
    bool is_tiles;  /* Each pixel is one tile of a tile grid. */
    bool has_lines; /* Lines part those tiles, and so show how far the grid goes. */
};

/* Copies `area`, with the mean of each `factor` by `factor` pixels for one. The caller destroys
 * the copy, also after a failure. */
bool resample(struct resampled *copy, const struct image *picture, struct rectangle area,
              int factor, int threads, struct error *error);
void resampled_destroy(struct resampled *copy);

/* The area of the picture that an area of the copy covers. */
struct rectangle resampled_area(const struct resampled *copy, struct rectangle area);

/* The middle of what a pixel of the copy covers. */
struct point resampled_to_picture(const struct resampled *copy, struct point at);

/* The pixel of the copy that covers a point of the picture, or else the nearest. */
struct point resampled_from_picture(const struct resampled *copy, struct point at);

/* Creates a set of the copy's size from one of the picture's size. An empty set stays empty. */
bool resampled_reduce_set(const struct resampled *copy, const struct grid *set,
                          struct grid *reduced, struct error *error);

/* Replaces a set of the copy's size by one of the picture's size. */
bool resampled_enlarge_set(const struct resampled *copy, const struct image *picture,
                           struct grid *set, struct error *error);

#endif
