/* The colour of a maze's walls. */
#ifndef CLEW_RECOGNISE_WALL_COLOUR_H
#define CLEW_RECOGNISE_WALL_COLOUR_H

#include "image/image.h"
#include "recognise/wall_mask.h"

struct wall_colour {
    uint32_t usual;
    double other_share; /* Of the ink: what has a strong colour of another kind. */
};

struct wall_colour wall_colour(const struct wall_mask *walls, const struct image *image);

#endif
