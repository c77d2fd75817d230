/* Small arithmetic that every stage needs. */
#ifndef CLEW_BASE_NUMBERS_H
#define CLEW_BASE_NUMBERS_H

#include <stdint.h>

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int least, int most)
{
    return min_int(max_int(value, least), most);
}

/* The positions of the lowest and highest set bits. `word` must not be 0. */
static inline int lowest_bit(uint64_t word)
{
    return __builtin_ctzll(word);
}

static inline int highest_bit(uint64_t word)
{
    return 63 - __builtin_clzll(word);
}

static inline int count_bits(uint64_t word)
{
    return __builtin_popcountll(word);
}

#endif
