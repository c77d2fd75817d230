/* The named kinds of test picture. */
#ifndef CLEW_TESTS_PICTURES_KINDS_H
#define CLEW_TESTS_PICTURES_KINDS_H

#include "base/random.h"
#include "pictures/traits.h"

struct kind {
    const char *name;
    /* Changes the traits of a black square maze on white, with two doors. */
    void (*choose)(struct traits *traits, struct random *random);
};

extern const struct kind KINDS[];
extern const size_t KIND_COUNT;

/* NULL if there is none. */
const struct kind *kind_named(const char *name);

struct traits kind_traits(const struct kind *kind, struct random *random);

#endif
