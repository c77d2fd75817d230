/* The symbols that are walls by convention. */
#ifndef CLEW_TEXT_USUAL_WALLS_H
#define CLEW_TEXT_USUAL_WALLS_H

#include "text/legend.h"

/* Takes the symbols that usually mean a wall, like # and solid blocks. Says if there are any. */
bool walls_find_usual(struct legend *legend);

#endif
