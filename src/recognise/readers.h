/* The two readers of a maze. The caller destroys it, also after a failure. */
#ifndef CLEW_RECOGNISE_READERS_H
#define CLEW_RECOGNISE_READERS_H

#include "recognise/learned/page_survey.h"
#include "recognise/picture_maze.h"

/* Reads without the network, where that leaves no doubt. The walls are those of the options, or one
 * of the two tones of a crisp picture. They must fill an upright box, and the ends must be given,
 * or be its two doors or two marks. For any other picture the maze stays empty. A view of the area,
 * if there is one, tells which end is the start. */
bool exact_read(const struct page *page, struct rectangle area, const struct view *view,
                struct picture_maze *maze, struct error *error);

/* Reads one of the mazes that the network has found. */
bool network_read(const struct page *page, const struct page_survey *survey, int index,
                  struct picture_maze *maze, struct error *error);

#endif
