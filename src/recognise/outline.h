/* A maze's outline with its doors, and the places that --from and --to mean on it. */
#ifndef CLEW_RECOGNISE_OUTLINE_H
#define CLEW_RECOGNISE_OUTLINE_H

#include "grid/grid.h"
#include "grid/input/hints.h"

enum { MAX_DOORS = 16 };

struct outline {
    const struct grid *floor;   /* Without the outside. */
    const struct grid *outside; /* May be empty. */
    struct rectangle box;
    int corridor;  /* The usual width of a passage. */
    bool is_rough; /* It is the network's. */
    /* A floor pixel in the middle of each gap in the outer wall, in reading order. There are none
     * if there is no outer wall. */
    struct point doors[MAX_DOORS];
    int door_count;
    /* Of a box: its widest door, its thickest side, how many walls join its sides from within,
     * and how many sides several join. */
    int door_width, thickness, branches, branching_sides;
};

enum outer_wall {
    OUTER_WALL_NONE,
    OUTER_WALL_BROKEN, /* Walls reach all four sides in many places. */
    OUTER_WALL_WHOLE,  /* It has two gaps at most. */
};

/* Reads the four sides of the outline's box, and lists the doors of a whole outer wall. */
enum outer_wall outline_read_box(struct outline *outline);

/* Lists the doors of an outline of any shape: where a short walk over `blank`, which is all that
 * has no ink, leads from the outside or the edge to the floor. */
bool outline_find_doors(struct outline *outline, const struct grid *blank, struct error *error);

/* There must be room for it. */
void outline_add_door(struct outline *outline, struct point at);

/* NULL if there is none. */
const struct point *outline_nearest_door(const struct outline *outline, struct point at);

/* People point roughly. A point in the outside becomes the nearest door, and one on ink the nearest
 * floor. A side or a corner becomes a door there, if there is one. */
struct point outline_place(const struct outline *outline, struct place place);

/* The width of a passage: the usual length of the runs that begin and end within the box; or 0. */
int usual_run(const struct grid *set, struct rectangle box);

#endif
