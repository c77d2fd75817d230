/* Taking the shadows out of a photograph. */
#ifndef CLEW_RECOGNISE_FLATTEN_H
#define CLEW_RECOGNISE_FLATTEN_H

#include "recognise/plane.h"

/* Creates a plane in which paper has one level everywhere, and each stroke is as much darker as it
 * was than the paper beside it. Dark areas wider than a sixteenth of the picture become paper. */
bool flatten_light(struct plane *flat, const struct plane *plane, struct error *error);

#endif
