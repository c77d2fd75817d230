/* Whether a text is a maze at all. Nearly any text has some lines that can be read as cells. */
#ifndef CLEW_TEXT_MAZE_EVIDENCE_H
#define CLEW_TEXT_MAZE_EVIDENCE_H

#include "text/legend.h"

/* What lies round the cells. */
struct maze_context {
    bool is_excerpt;         /* Most of the text is something else. */
    struct block all, block; /* The lines of the text, and those of the table. */
};

/* For a legend that has been read, and its grid. An option that names a cell or an end is evidence
 * enough. */
bool is_evidently_maze(const struct legend *legend, const struct grid *grid,
                       const struct maze_context *context);

#endif
