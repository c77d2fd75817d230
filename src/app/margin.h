/* A way out for a start that is on the floor, but within --clearance of a wall. */
#ifndef CLEW_APP_MARGIN_H
#define CLEW_APP_MARGIN_H

#include "app/level_places.h"

/* Opens the cheapest way from such a start in the level's cleared maze, with a warning. Does
 * nothing for several starts, whose ways together could open a passage that is too narrow. */
bool margin_open_way_out(struct level *level, struct error *error);

#endif
