/* A picture, and what the options say about it. */
#ifndef CLEW_RECOGNISE_PAGE_H
#define CLEW_RECOGNISE_PAGE_H

#include "grid/end_search.h"
#include "recognise/named_colours.h"

struct page {
    const struct image *picture;
    const struct hints *hints;
    struct rectangle area; /* The part that is looked at. */
    struct named_colours named;
};

/* Whether the picture has to supply an end. */
static inline bool lacks_ends(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(hints, role) && end_places(hints, role)->count == 0)
            return true;
    return false;
}

/* Whether the options leave nothing to guess about what is wall. */
static inline bool floor_is_given(const struct hints *hints)
{
    return walls_given(hints) || hints->invert;
}

#endif
