/* Convolution in integers, so that every processor gives the same bits. */
#ifndef CLEW_NETWORK_CONVOLVE_H
#define CLEW_NETWORK_CONVOLVE_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/parallel.h"

enum {
    ONE = 256, /* Values are fixed-point numbers, with this for 1. */
    BLOCK = 8, /* Outputs that are worked out together. */
};

/* Values by row, column and channel, with a border of one pixel of zeros. */
struct tensor {
    int width, height, channels;
    int16_t *values;
};

/* Sets only the border. */
bool tensor_create(struct tensor *tensor, int width, int height, int channels, struct error *error);
void tensor_destroy(struct tensor *tensor);

/* Valid one pixel beyond each edge too. */
static inline int16_t *tensor_at(const struct tensor *tensor, int x, int y)
{
    size_t pixel = (size_t)(y + 1) * (size_t)(tensor->width + 2) + (size_t)(x + 1);
    return tensor->values + pixel * (size_t)tensor->channels;
}

struct layer {
    int outputs; /* A multiple of BLOCK. The inputs times the size are a multiple of 4. */
    int size, stride;
    bool is_linear;              /* Otherwise what is negative becomes 0. */
    const struct tensor *addend; /* Is added before that; or NULL. */
};

/* A pass through the layers. */
struct pass {
    const uint8_t *weights; /* Of the next layer. See weights.h. */
    int threads;
    enum vectors vectors;
    struct error *error;
};

/* Creates the output of the next layer. */
bool convolve(struct pass *pass, struct layer layer, const struct tensor *in, struct tensor *out);

#endif
