/* Weave mazes, whose passages cross on bridges. */
#ifndef CLEW_RECOGNISE_WEAVE_H
#define CLEW_RECOGNISE_WEAVE_H

#include "recognise/picture_maze.h"

/* Looks for a weave of square rooms in the floor within `box`. If there is one, gives the maze its
 * lattice and the outline its doors, or refuses the maze if some crossings are unclear. */
bool weave_read(struct picture_maze *maze, const struct grid *floor, struct outline *outline,
                struct error *error);

#endif
