/* Where a maze ends and the outside begins, and the doors between them. */
#ifndef CLEW_RECOGNISE_OUTLINE_H
#define CLEW_RECOGNISE_OUTLINE_H

#include "recognise/body.h"

enum { MAX_DOORS = 32 };

struct door {
    struct point at; /* A floor pixel in the middle of the gap. */
    int width;
    bool blind; /* It does not lead to the largest region. */
};

struct outline {
    struct rectangle box; /* Round the walls. */
    struct grid outside;  /* May be empty if the maze fills the picture. */
    struct grid main;     /* The largest region within. Empty if that was not looked for. */
    int64_t inner_floor;
    double share, door_share;     /* Of the inner floor: in that region, and in any with a door. */
    double enclosure;             /* The share of the outline that is not door. */
    struct door doors[MAX_DOORS]; /* In reading order. */
    int door_count;               /* MAX_DOORS stands for that many or more. */
};

/* The outside is what a disc covers that is rolled in from beyond the picture's edge; it is too
 * wide for `reach` corridors side by side. The caller destroys the outline, also after a failure.
 */
bool outline_find(struct outline *outline, const struct grid *floor, const struct body *body,
                  int reach, struct error *error);
void outline_destroy(struct outline *outline);

/* Keeps the doors in reading order. */
void outline_add_door(struct outline *outline, struct door door);

#endif
