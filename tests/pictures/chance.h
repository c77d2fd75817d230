/* Seeded choices. C leaves the order of arguments open, so make at most one in a call. */
#ifndef CLEW_TESTS_PICTURES_CHANCE_H
#define CLEW_TESTS_PICTURES_CHANCE_H

#include <stdbool.h>

#include "base/memory.h"
#include "base/random.h"

/* Both bounds are included. */
static inline int roll(struct random *random, int least, int most)
{
    return least + random_below(random, most - least + 1);
}

static inline double uniform(struct random *random, double least, double most)
{
    enum { STEPS = 1 << 20 };
    return least + (most - least) * random_below(random, STEPS) / STEPS;
}

static inline bool chance(struct random *random, int percent)
{
    return random_below(random, 100) < percent;
}

#define PICK(random, array) ((array)[random_below(random, (int)COUNT_OF(array))])
#define ONE_OF(random, ...) PICK(random, ((const unsigned[]){__VA_ARGS__}))

static inline uint32_t bright_colour(struct random *random)
{
    return ONE_OF(random, 0xe62020, 0x18b030, 0x2050e6, 0xff9010, 0xf0d010, 0xc030c8, 0x10b8c8,
                  0xff70a8, 0x8a5424);
}

#endif
