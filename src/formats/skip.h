/* Passing over blanks and punctuation in the bytes of a file. */
#ifndef CLEW_FORMATS_SKIP_H
#define CLEW_FORMATS_SKIP_H

#include <string.h>

#include "base/bytes.h"

/* A NUL is in no set. */
static inline bool is_one_of(const char *set, uint8_t byte)
{
    return byte && strchr(set, byte);
}

/* Drops the bytes at the front that are in `set`. */
static inline void skip_any(struct bytes *rest, const char *set)
{
    while (rest->size > 0 && is_one_of(set, *rest->data))
        skip_bytes(rest, 1);
}

#endif
