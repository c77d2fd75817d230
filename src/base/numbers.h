/* Small arithmetic that every stage needs. */
#ifndef CLEW_BASE_NUMBERS_H
#define CLEW_BASE_NUMBERS_H

#include <stdint.h>

struct point {
    int x, y;
};

struct rectangle {
    int x, y, width, height;
};

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int min, int max)
{
    return min_int(max_int(value, min), max);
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

/* Compilers turn this into one instruction where there is one, but their own is a call elsewhere.
 */
static inline int count_bits(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The greatest common divisor of two numbers that are not negative. */
static inline int common_divisor(int a, int b)
{
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
