/* Deciding what the symbols mean: from the options, then from the format, then by guessing. */
#ifndef CLEW_TEXT_LEGEND_LEGEND_READER_H
#define CLEW_TEXT_LEGEND_LEGEND_READER_H

#include "text/legend/legend.h"

/* Counts the table's symbols, and decides on the walls, costs and marks. */
bool legend_read(struct legend *legend, struct error *error);

#endif
