/* Erosion, opening and closing of sets, by the octagon of set_grow(). */
#ifndef CLEW_RECOGNISE_MORPHOLOGY_H
#define CLEW_RECOGNISE_MORPHOLOGY_H

#include "grid/grid.h"

/* Removes all within `radius` of a pixel that is no member. The set's edge removes nothing. */
bool set_erode(struct grid *set, int radius, struct error *error);

/* Removes the parts that are no wider than twice `radius`. */
bool set_open(struct grid *set, int radius, struct error *error);

/* Adds what is up to so many steps from a member, by side-to-side moves over `way`. */
bool set_spread(struct grid *set, const struct grid *way, int steps, struct error *error);

/* Takes out each component that has fewer pixels than `least`. */
bool set_drop_small(struct grid *set, double least, struct error *error);

/* Creates the set of the pixels that are not in `set`. */
bool set_complement(struct grid *complement, const struct grid *set, struct error *error);

/* Whether all the straight line between two points of the set's area is in the set. */
bool set_holds_line(const struct grid *set, struct point from, struct point to);

/* False for a point off the set, and for a set that was never created. */
static inline bool set_holds(const struct grid *set, struct point at)
{
    return set->bits && grid_contains(set, at) && grid_open(set, at.x, at.y);
}

#endif
