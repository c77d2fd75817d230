/* Sets of pixels, kept in grids and handled a word at a time. */
#ifndef CLEW_GRID_SETS_SETS_H
#define CLEW_GRID_SETS_SETS_H

#include "grid/grid.h"

/* These take sets of the same size. */
void set_add(struct grid *set, const struct grid *other);
void set_remove(struct grid *set, const struct grid *other);
void set_intersect(struct grid *set, const struct grid *other);

void set_invert(struct grid *set);

/* Clears the bits beyond the end of each row, as a grid must have them. */
void set_trim(struct grid *set);

/* Adds all within `radius` of a member, as measured by an octagon: a square at radius 1, and
 * within 8% of a circle when large. The time grows with the logarithm of the radius. */
bool set_grow(struct grid *set, int radius, struct error *error);

/* Creates a grown copy. */
bool set_grown(struct grid *grown, const struct grid *set, int radius, struct error *error);

/* Creates a copy of an area, which may reach beyond the set. */
bool set_cut(struct grid *part, const struct grid *set, struct rectangle area, struct error *error);

/* As set_cut(), but with the step, the terrain and the posts. The area must lie on the grid, and
 * at step 2 begin at a corner. The caller destroys the part, also after a failure. */
bool grid_crop(struct grid *part, const struct grid *grid, struct rectangle area,
               struct error *error);

/* As grid_crop(), but the area may reach beyond the edges, where the grid repeats. The part gets
 * no posts. */
bool grid_crop_repeating(struct grid *part, const struct grid *grid, struct rectangle area,
                         struct error *error);

/* An area with a margin, which ends at the edges that are not joined. It begins at an even cell, so
 * that rooms stay at odd ones. */
struct rectangle grid_window(const struct grid *grid, struct rectangle area, double margin,
                             struct wraps wraps);

/* A box on the grid that holds all cells within `reach` of an area. */
struct rectangle grid_within_reach(const struct grid *grid, struct rectangle area, double reach,
                                   struct wraps wraps);

/* Creates a copy with rows for columns. */
bool set_transpose(struct grid *turned, const struct grid *set, struct error *error);

/* The members within an area that lies on the grid. */
int64_t set_count(const struct grid *set, struct rectangle area);

/* The box round all that is in the set, or all that is not. Its width is 0 if there is none. */
struct rectangle set_bounds(const struct grid *set, bool members);

/* The member nearest to `target`, if there is one within `reach`. */
bool set_nearest(const struct grid *set, struct point target, int reach, struct point *nearest);

/* Removes all within `radius` of a pixel that is no member. The set's edge removes nothing. */
bool set_erode(struct grid *set, int radius, struct error *error);

/* Removes the parts that are no wider than twice `radius`. */
bool set_open(struct grid *set, int radius, struct error *error);

/* Adds what is up to so many steps from a member, by side-to-side moves over `way`. */
bool set_spread(struct grid *set, const struct grid *way, int steps, struct error *error);

/* Creates the set of the pixels that are not in `set`. */
bool set_complement(struct grid *complement, const struct grid *set, struct error *error);

/* Whether all the straight line between two points of the set's area is in the set. */
bool set_holds_line(const struct grid *set, struct point from, struct point to);

/* False for a point off the set, and for a set that was never created. */
static inline bool set_holds(const struct grid *set, struct point at)
{
    return set->bits && grid_contains(set, at) && grid_open(set, at.x, at.y);
}

/* Line i of a sample of `wanted` out of `total`, or just i if that is all of them. The steps follow
 * the golden ratio, so that they never fall in with the pitch of a maze. */
static inline int sampled_line(int i, int wanted, int total)
{
    uint32_t fraction = (uint32_t)(i + 1) * 0x9e3779b9U;
    return wanted >= total ? i : (int)((uint64_t)fraction * (uint64_t)total >> 32);
}

#endif
