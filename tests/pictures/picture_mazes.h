/* All the mazes of a picture, which clew itself reads one at a time. */
#ifndef CLEW_TESTS_PICTURES_PICTURE_MAZES_H
#define CLEW_TESTS_PICTURES_PICTURE_MAZES_H

#include "recognise/recognise.h"

struct picture_mazes {
    struct picture_maze *items;
    size_t count;
};

/* The caller destroys the mazes, also after a failure. */
bool recognise_all(const struct image *image, const struct hints *hints,
                   struct picture_mazes *mazes, struct error *error);
void picture_mazes_destroy(struct picture_mazes *mazes);

#endif
