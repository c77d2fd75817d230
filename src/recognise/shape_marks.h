/* Marks that stand out by their shape: words, rings, dots and drawings in the walls' own colour. */
#ifndef CLEW_RECOGNISE_SHAPE_MARKS_H
#define CLEW_RECOGNISE_SHAPE_MARKS_H

#include "recognise/blobs.h"
#include "recognise/wall_mask.h"

/* Finds the groups of glyphs; and `with_blots`, also the blots that are much thicker than the walls
 * that they touch. `marks` starts zeroed. The caller destroys its pixels, also after a failure. */
bool shape_marks_find(struct blobs *marks, const struct wall_mask *walls, bool with_blots,
                      const struct image *image, struct error *error);

#endif
