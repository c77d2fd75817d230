/* The tools stop at once if they have no memory or cannot use a file. */
#ifndef CLEW_TESTS_PICTURES_MUST_H
#define CLEW_TESTS_PICTURES_MUST_H

#include <stdio.h>

#include "base/memory.h"

/* Runs a call that takes `&error`. */
#define MUST(call)                                                                                 \
    do {                                                                                           \
        struct error error = {""};                                                                 \
        if (!(call)) {                                                                             \
            fprintf(stderr, "%s\n", error.message);                                                \
            exit(2);                                                                               \
        }                                                                                          \
    } while (0)

static inline void *must_allocate(size_t count, size_t size)
{
    void *block = NULL;
    MUST(block = allocate(count, size, &error));
    return block;
}

#endif
