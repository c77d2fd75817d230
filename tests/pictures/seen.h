/* A picture of what the network sees, to look at. */
#ifndef CLEW_TESTS_PICTURES_SEEN_H
#define CLEW_TESTS_PICTURES_SEEN_H

#include "image/image.h"

/* Leaves the pixels scrambled, as encode_png() does. */
bool save_png(struct image *image, const char *path, struct error *error);

/* Writes the last view of a picture, and beside it the floor in white, the rest of each maze in
 * blue and the ends in red. */
void write_seen(const char *path, const char *out_path);

#endif
