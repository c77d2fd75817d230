/* Checks on the usual guess at the wall, each for a rival reading of the same symbols. */
#ifndef CLEW_TEXT_WALL_RIVALS_H
#define CLEW_TEXT_WALL_RIVALS_H

#include "text/legend.h"

/* Whether `wall` shuts a mark into a small pocket, while with `floor` for the wall all the marks
 * lie in one large region. */
bool marks_prefer_swap(const struct legend *legend, int floor, int wall, bool *prefers,
                       struct error *error);

/* Whether - and | run between walls of #, as passages from room to room. */
bool lines_are_passages(const struct legend *legend);

/* Whether rooms of dots are joined by corridors of #, through rock that is left blank. */
bool is_dungeon(const struct legend *legend);

/* The symbol that is all round a matrix of 0 and 1, and nowhere within it; or -1. */
int frame_symbol(const struct legend *legend);

#endif
