/* Guessing which symbols are walls, where nobody has said. */
#ifndef CLEW_TEXT_WALL_GUESS_H
#define CLEW_TEXT_WALL_GUESS_H

#include "text/legend.h"

void walls_guess(struct legend *legend);

/* Prices the numbers if they are costs: five or more different ones, or three with no 0 that are
 * all common. Says whether they are. */
bool walls_take_costs(struct legend *legend);

/* Notes the symbols that were taken for floor only because nothing said otherwise. */
void walls_warn_unknown(const struct legend *legend);

#endif
