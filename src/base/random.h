/* Seeded random numbers that are the same on every machine: Steele, Lea and Flood's SplitMix64. */
#ifndef CLEW_BASE_RANDOM_H
#define CLEW_BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state; /* Starts as the seed. */
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

/* A number from 0 to `bound` - 1. From 64 bits, the bias is below 2^-32. */
static inline int random_below(struct random *random, int bound)
{
    return (int)(random_next(random) % (uint64_t)bound);
}

#endif
