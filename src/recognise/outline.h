/* Where a maze ends and the outside begins, and the doors between them. */
#ifndef CLEW_RECOGNISE_OUTLINE_H
#define CLEW_RECOGNISE_OUTLINE_H

#include "recognise/doors.h"
#include "recognise/wall_mask.h"

struct outline {
    struct grid outside;      /* May be empty if the maze fills the picture. */
    struct grid main;         /* The largest region within. Empty if that was not looked for. */
    int64_t inner_floor;      /* Pixels. */
    double share, door_share; /* Of the inner floor: in that region, and in any with a door. */
    double enclosure;         /* The share of the outline that is not door. */
    struct doors doors;
    bool is_open_sided; /* There is no outer wall, and so no outside. */
};

/* The outside is what a disc covers that is rolled in from beyond the picture's edge, or else all
 * beyond the convex hull. A crisp picture has no cracks, so any gap in it is a door. The caller
 * destroys the outline, also after a failure. */
bool outline_find(struct outline *outline, const struct grid *floor, const struct wall_mask *walls,
                  bool is_crisp, struct error *error);
void outline_destroy(struct outline *outline);

#endif
