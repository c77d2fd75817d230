/* Picture to mazes. */
#ifndef CLEW_RECOGNISE_RECOGNISE_H
#define CLEW_RECOGNISE_RECOGNISE_H

#include "grid/input/hints.h"
#include "image/image.h"
#include "recognise/picture_maze.h"

/* The mazes of a picture, in reading order. It borrows the picture and the hints. */
struct recogniser;

/* Finds at least one maze or map. Points in the hints choose the maze that they lie in, unless the
 * hints give its number. The reading does not depend on which ends are needed. The caller closes
 * the recogniser, also after a failure. */
bool recogniser_open(struct recogniser **recogniser, const struct image *image,
                     const struct hints *hints, size_t *count, struct error *error);
/* Accepts NULL. */
void recogniser_close(struct recogniser *recogniser);

/* Each maze can be read once. The caller destroys its two mazes, also after a failure. */
bool recogniser_read(struct recogniser *recogniser, size_t index, struct picture_maze *maze,
                     struct error *error);

/* Adds the ends that the hints name to a maze whose walls were not read from the picture. */
bool recognise_places(const struct image *image, const struct hints *hints, struct rectangle area,
                      struct maze *pixels, struct error *error);

#endif
