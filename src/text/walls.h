/* Guessing which symbols are walls, where no option and nothing in the file says. */
#ifndef CLEW_TEXT_WALLS_H
#define CLEW_TEXT_WALLS_H

#include "text/legend.h"

/* Chooses the walls, or takes the numbers for costs, and notes what it chose. */
bool walls_choose(struct legend *legend, struct error *error);

#endif
