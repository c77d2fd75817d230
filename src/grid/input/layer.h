/* A map of zones, such as triggers or sprite scales. */
#ifndef CLEW_GRID_INPUT_LAYER_H
#define CLEW_GRID_INPUT_LAYER_H

#include <stdint.h>

enum { ZONE_NAME_SIZE = 16 };

struct layer {
    int width, height;
    uint32_t *zones; /* At y * width + x: an index into `names`, or without names a colour. */
    char (*names)[ZONE_NAME_SIZE];
};

#endif
