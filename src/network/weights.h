/* The trained weights. The build makes this array from weights.bin, which train/ writes.
 *
 * The layers follow one another in the order in which they run. Each has an int32 bias for each
 * output, then an int32 multiplier for each, both with the lowest byte first, and then its int8
 * weights by [output / 8][row][column][input / 2][output % 8][input % 2]. An output is the sum of
 * its bias and its weighted inputs, times its multiplier, divided by 2^16. */
#ifndef CLEW_NETWORK_WEIGHTS_H
#define CLEW_NETWORK_WEIGHTS_H

#include <stdint.h>

extern const uint8_t NETWORK_WEIGHTS[];

#endif
