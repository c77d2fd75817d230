/* Pictures of the stages of recognition, to look at. */
#ifndef CLEW_TESTS_PICTURES_STAGES_H
#define CLEW_TESTS_PICTURES_STAGES_H

#include "image/image.h"

/* Leaves the pixels scrambled, as encode_png() does. */
bool save_png(struct image *image, const char *path, struct error *error);

/* Writes a picture of each stage into a folder, and prints their names. */
void write_stages(const char *path, const char *folder);

#endif
