/* Where a maze ends and the outside begins, and the doors between them. */
#ifndef CLEW_RECOGNISE_OUTLINE_H
#define CLEW_RECOGNISE_OUTLINE_H

#include "grid/grid.h"

enum { MOST_DOORS = 32 };

struct door {
    struct point at; /* A floor pixel in the middle of the gap. */
    int width;
    bool blind; /* It leads to only a small part of the floor. */
};

struct outline {
    struct rectangle box; /* Round the walls. */
    struct grid outside;  /* Empty if the maze fills the picture. */
    double enclosure;     /* The share of the outline that is wall. */
    struct door doors[MOST_DOORS];
    int door_count; /* MOST_DOORS stands for that many or more. */
};

static inline void outline_add_door(struct outline *outline, struct door door)
{
    if (outline->door_count < MOST_DOORS)
        outline->doors[outline->door_count++] = door;
}

#endif
