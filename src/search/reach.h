/* The nodes that some starts can reach, and which of them come closest to a goal. */
#ifndef CLEW_SEARCH_REACH_H
#define CLEW_SEARCH_REACH_H

#include "grid/kd_tree.h"
#include "search/search.h"

struct region {
    bool has_start;        /* If not, the rest is not filled in. */
    struct rectangle box;  /* Its bounding box. */
    struct kd_tree border; /* Its nodes that lie beside a node that is not in it. */
};

/* Must stay where it is. The caller destroys it, also after a failure. */
struct reach {
    struct field field; /* Region numbers; or if `is_local`, the costs from the one start. */
    bool is_local;
    struct grid
        window; /* If `is_local`, the part of the map that is within range, unless that is all. */
    struct point origin; /* Where the field's top left cell is on the map. */
    struct region *regions;
    size_t region_count;
};

/* The whole regions of the starts. Takes time in proportion to the map. */
bool reach_create(struct reach *reach, const struct grid *grid, struct nodes starts,
                  struct error *error);

/* A box that holds all that is within range of a start. At step 2 it begins and ends at corners. */
struct rectangle reach_window(const struct grid *grid, const struct rules *rules,
                              struct point start);

/* What is within range of one start. Takes time in proportion to its window. */
bool reach_create_local(struct reach *reach, const struct grid *grid, const struct rules *rules,
                        struct point start, struct error *error);

void reach_destroy(struct reach *reach);

/* Appends, for the region of each start, all its nodes that are nearest to any goal. */
bool reach_closest_to_any(const struct reach *reach, struct kd_tree *goals, struct points *closest,
                          struct error *error);

/* Appends all the nodes of the region of `start` that are nearest to `goal`. */
bool reach_closest_to(struct reach *reach, struct point start, struct point goal,
                      struct points *closest, struct error *error);

/* The first node of the region of `start` on the line from a goal back to `start`. Of the goals,
 * the one that is nearest to its node is used; of equals, the first. */
struct point reach_first_on_line(const struct reach *reach, struct point start,
                                 struct kd_tree *goals);

#endif
