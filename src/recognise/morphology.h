/* Erosion, opening and closing of sets, by the octagon of set_grow(). */
#ifndef CLEW_RECOGNISE_MORPHOLOGY_H
#define CLEW_RECOGNISE_MORPHOLOGY_H

#include "grid/grid.h"

/* Removes all within `radius` of a pixel that is no member. The set's edge removes nothing. */
bool set_erode(struct grid *set, int radius, struct error *error);

/* Removes the parts that are no wider than twice `radius`. */
bool set_open(struct grid *set, int radius, struct error *error);

/* Fills the gaps that are no wider than twice `radius`. */
bool set_close(struct grid *set, int radius, struct error *error);

/* Creates the set of the pixels that are not in `set`. */
bool set_complement(struct grid *complement, const struct grid *set, struct error *error);

/* Adds the members of `part`, with its top left corner at `corner`. It may reach beyond the set. */
void set_paste(struct grid *set, const struct grid *part, struct point corner);

/* Clears all that lies beyond `area`. */
void set_keep_within(struct grid *set, struct rectangle area);

/* The number of separate parts, where pixels that touch at a corner are joined. */
bool set_count_parts(const struct grid *set, size_t *count, struct error *error);

/* The number of runs of members along the rows. */
int64_t set_count_runs(const struct grid *set);

/* Whether all the straight line between two points of the set's area is in the set. */
bool set_holds_line(const struct grid *set, struct point from, struct point to);

/* False for a point off the set, and for a set that was never created. */
static inline bool set_holds(const struct grid *set, struct point at)
{
    return set->bits && grid_contains(set, at) && grid_open(set, at.x, at.y);
}

#endif
