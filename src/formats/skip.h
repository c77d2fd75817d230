/* Passing over blanks and punctuation in the bytes of a file. */
#ifndef CLEW_FORMATS_SKIP_H
#define CLEW_FORMATS_SKIP_H

#include <string.h>

#include "base/bytes.h"

/* Drops the bytes at the front that are in `set`. */
static inline void skip_any(struct bytes *rest, const char *set)
{
    while (rest->size > 0 && is_in(set, *rest->data))
        skip_bytes(rest, 1);
}

#endif
