/* Reading one of the mazes that the network has found. */
#ifndef CLEW_RECOGNISE_NETWORK_READER_H
#define CLEW_RECOGNISE_NETWORK_READER_H

#include "recognise/page_survey.h"
#include "recognise/picture_maze.h"

/* The caller destroys the maze, also after a failure. */
bool network_read(const struct page *page, const struct page_survey *survey, int index,
                  struct picture_maze *maze, struct error *error);

#endif
