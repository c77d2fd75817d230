/* The places that a script names. */
#ifndef CLEW_APP_NAMED_PLACES_H
#define CLEW_APP_NAMED_PLACES_H

#include "app/level.h"

/* The ends that a place like `S` or `top-left` names. Finding them reads the whole map again. */
struct named_place {
    char *text;
    struct ends ends;
};

/* Those that have been asked for. Starts zeroed. */
struct named_places {
    struct named_place *items;
    size_t count, capacity;
};

/* Appends the ends of one place, or of several with blanks between them. */
bool places_find(struct named_places *known, const struct level *level, const char *text,
                 struct ends *ends, struct error *error);
void named_places_destroy(struct named_places *known);

#endif
