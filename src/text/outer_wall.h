/* The outer wall of a text maze, and the gaps in it. */
#ifndef CLEW_TEXT_OUTER_WALL_H
#define CLEW_TEXT_OUTER_WALL_H

#include "text/legend.h"

enum { MAX_GAPS = 16 };

struct gap_run {
    int first, count; /* Places along the border, as for box_rim_cell(). */
};

struct outer_wall {
    struct rectangle box;
    bool is_wall;                  /* For the most part. */
    struct gap_run gaps[MAX_GAPS]; /* In reading order. */
    int gap_count;                 /* MAX_GAPS stands for that many or more. */
};

/* Looks within `cells`, and closes all beyond them. If the walls have a blank margin round them,
 * closes that too, but for the way in from each mark. */
void outer_wall_find(struct outer_wall *wall, const struct legend *legend, struct grid *grid,
                     struct rectangle cells);

#endif
