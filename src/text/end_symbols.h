/* Which symbols mark the start and the goal of a text maze. */
#ifndef CLEW_TEXT_END_SYMBOLS_H
#define CLEW_TEXT_END_SYMBOLS_H

#include "text/legend.h"

/* Fills in `legend->marks`, once the walls are known. */
void end_symbols_choose(struct legend *legend);

#endif
