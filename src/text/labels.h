/* Words and arrows that people write beside a maze's doors, like START--> and <--END. */
#ifndef CLEW_TEXT_LABELS_H
#define CLEW_TEXT_LABELS_H

#include "text/symbol_grid.h"

/* Blanks them in the lines that are read. A word within the maze becomes S or E. */
bool labels_erase(struct symbol_grid *symbols, struct error *error);

#endif
