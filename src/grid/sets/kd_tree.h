/* A k-d tree: finds the points of a list that are nearest to a place.
 *
 * A branch is sorted when a search first enters it, so a single search costs no more than a few
 * passes over the list, and each of many costs about the logarithm of its length. */
#ifndef CLEW_GRID_SETS_KD_TREE_H
#define CLEW_GRID_SETS_KD_TREE_H

#include "grid/grid.h"

struct kd_entry {
    struct point at;
    size_t index;         /* How many points were added before it. */
    struct rectangle box; /* Of the branch whose root it is. No width until that is sorted. */
};

/* Starts zeroed. */
struct kd_tree {
    struct kd_entry *entries;
    size_t count, capacity;
};

/* All points must be added before the first search. */
bool kd_tree_add(struct kd_tree *tree, struct point at, struct error *error);
void kd_tree_destroy(struct kd_tree *tree);

/* Gets a point and its squared distance from the target, and returns the bound for the rest of
 * the search. */
typedef int64_t kd_visitor(void *context, const struct kd_entry *entry, int64_t distance);

/* Visits each point whose squared distance from `target` is at most the bound, near ones mostly
 * first. Returns the last bound. */
int64_t kd_tree_search(struct kd_tree *tree, struct rectangle target, int64_t bound,
                       kd_visitor *visit, void *context);

struct kd_match {
    size_t index;     /* SIZE_MAX if there is no match. */
    int64_t distance; /* Squared. */
};

/* The nearest point within a squared distance of `bound`; of equals, the first that was added. */
struct kd_match kd_tree_nearest(struct kd_tree *tree, struct point target, int64_t bound);

#endif
