/* Guessing which symbols are walls, where no option and nothing in the file says. */
#ifndef CLEW_TEXT_LEGEND_WALLS_H
#define CLEW_TEXT_LEGEND_WALLS_H

#include "text/legend/legend.h"

/* Whether they are costs, and not codes: five or more different ones, or three where 0 is not the
 * floor, or any under --as costs. */
bool numbers_are_costs(const struct legend *legend);

/* Chooses the walls, or takes the numbers for costs, and notes what it chose. */
bool walls_choose(struct legend *legend, struct error *error);

#endif
