/* Numbers as binary files store them. */
#ifndef CLEW_BASE_SAMPLES_H
#define CLEW_BASE_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct sample_type {
    char kind;       /* 'b' for a truth value, 'u' or 'i' for an integer, 'f' for a float. */
    int size;        /* 1, 2, 4 or 8 bytes. */
    bool is_swapped; /* Its byte order is not this processor's. */
};

bool sample_type_is_known(struct sample_type type);

/* Converts `count` samples that lie `stride` bytes apart. */
void samples_read(struct sample_type type, const uint8_t *samples, size_t stride, int count,
                  double *numbers);

#endif
