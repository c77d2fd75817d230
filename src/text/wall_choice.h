/* Recording a guess at the wall, with a note and the option that repeats it. */
#ifndef CLEW_TEXT_WALL_CHOICE_H
#define CLEW_TEXT_WALL_CHOICE_H

#include "text/legend.h"

/* The note shows only with --verbose. */
void take_certain_wall(struct legend *legend, int wall);

/* Warns, and gives the option that takes `floor` instead. */
void take_likely_wall(struct legend *legend, int wall, int floor);

/* Writes the symbols of `set` that are in the table as --walls, quoted for a shell. */
void format_walls_option(const struct legend *legend, const bool *set,
                         char option[WALLS_OPTION_SIZE]);

#endif
