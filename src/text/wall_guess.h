/* Guessing which symbols are walls, where no option says. */
#ifndef CLEW_TEXT_WALL_GUESS_H
#define CLEW_TEXT_WALL_GUESS_H

#include "text/legend.h"

/* Takes one of the two commonest symbols for the wall, if the map has two kinds of ground. */
bool walls_guess(struct legend *legend, struct error *error);

/* Warns of the symbols that were taken for floor only because nothing said otherwise. */
void walls_warn_unknown(const struct legend *legend);

#endif
