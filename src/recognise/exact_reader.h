/* Reading a picture without the network, where that leaves no doubt. */
#ifndef CLEW_RECOGNISE_EXACT_READER_H
#define CLEW_RECOGNISE_EXACT_READER_H

#include "recognise/picture_maze.h"
#include "recognise/view.h"

/* The walls are those of the options, or one of the two tones of a crisp picture. They must fill an
 * upright box, and the ends must be given, or be its two doors or two marks. For any other picture
 * the maze stays empty. A view of the area, if there is one, tells which end is the start. The
 * caller destroys it, also after a failure. */
bool exact_read(const struct page *page, struct rectangle area, const struct view *view,
                struct picture_maze *maze, struct error *error);

#endif
