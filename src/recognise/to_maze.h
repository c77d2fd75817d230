/* From the chosen candidate to the maze that is searched. */
#ifndef CLEW_RECOGNISE_TO_MAZE_H
#define CLEW_RECOGNISE_TO_MAZE_H

#include "recognise/candidate.h"
#include "recognise/picture_maze.h"

/* Gives the maze's `pixels`, which have the picture's size and any terrain, their floor and their
 * ends in the picture's own units, and notes what was guessed. Looks for a lattice. Takes the
 * candidate's sets. `places` are the options' own. */
bool candidate_to_maze(struct candidate *candidate, const struct picture_info *info,
                       const struct image *picture, const struct places places[2],
                       struct picture_maze *maze, struct error *error);

/* Gives `pixels` its floor, which it takes. It keeps its terrain. */
void maze_take_floor(struct maze *pixels, struct grid *floor);

/* Looks for rooms within `box`, and else for blocks within the maze's area. */
bool find_lattice(struct picture_maze *maze, struct rectangle box, struct error *error);

#endif
