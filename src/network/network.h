/* The network that reads pictures: a U-Net. train/network.py is the same in floating point. */
#ifndef CLEW_NETWORK_NETWORK_H
#define CLEW_NETWORK_NETWORK_H

#include "network/convolve.h"

enum network_input {
    INPUT_RED, /* Each from -1 to 1. */
    INPUT_GREEN,
    INPUT_BLUE,
    INPUT_SHOWN, /* 1 on the picture. Beyond it, all inputs are 0. */
    INPUT_GIVEN, /* A bell of height 2 at each end that the user gave. */
    NETWORK_INPUTS = 6
};

/* For each 2 by 2 pixels. All but the pitch are logits. */
enum network_output {
    OUTPUT_FLOOR,    /* One for each of the four pixels, in reading order. */
    OUTPUT_MAZE = 4, /* Walls and floor, but not what lies outside. */
    OUTPUT_END,
    OUTPUT_START, /* That an end here is the start, and not the goal. */
    OUTPUT_PITCH, /* The logarithm of the distance between passages, as a share of UNIT_PITCH. */
    NETWORK_OUTPUTS
};

enum {
    UNIT_PITCH = 16,
    NETWORK_MULTIPLE = 32, /* Of which the input's sides must be. */
    NETWORK_SIDE = 320,    /* That it was trained on. It does worse on less. */
};

/* Creates the output, and destroys the input. The processor must have those vectors. */
bool network_run(struct tensor *input, struct tensor *output, int threads, enum vectors vectors,
                 struct error *error);

/* e to the power of value / ONE. C libraries differ in the last bit, so this is our own. */
double fixed_exp(int value);

#endif
