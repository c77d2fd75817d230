/* The starts and goals of a text maze: from options, marks, gaps in the border, or its corners. */
#ifndef CLEW_TEXT_LEGEND_TEXT_ENDS_H
#define CLEW_TEXT_LEGEND_TEXT_ENDS_H

#include "text/legend/legend.h"

/* Also closes the blank margin round a bordered maze, and gives the marks their roles. */
bool text_ends_find(const struct legend *legend, struct maze *maze, struct error *error);

#endif
