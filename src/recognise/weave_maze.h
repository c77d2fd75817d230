/* From a weave to the maze that is searched. */
#ifndef CLEW_RECOGNISE_WEAVE_MAZE_H
#define CLEW_RECOGNISE_WEAVE_MAZE_H

#include "recognise/candidate.h"
#include "recognise/weave.h"

/* Looks for a weave in the candidate's floor. If a plain threshold shows it better, that replaces
 * the candidate. The caller destroys the weave, also after a failure. */
bool weave_find_in(struct weave *weave, struct candidate *candidate,
                   const struct picture_info *info, struct error *error);

/* Gives the candidate the outline and the doors of a weave that was found in its floor, and chooses
 * its ends again. The gaps between a weave's passages would pass for regions and doors. */
bool weave_choose_ends(struct candidate *candidate, const struct weave *weave,
                       const struct picture_info *info, struct error *error);

/* Makes the lattice of rooms in the picture's own units. Takes the weave's rooms and tunnels. */
bool weave_to_lattice(struct maze *lattice, struct weave *weave, const struct resampled *copy,
                      const struct image *picture, struct error *error);

#endif
