/* Making a level from a document, and changing it. */
#ifndef CLEW_APP_SOLVE_LEVEL_H
#define CLEW_APP_SOLVE_LEVEL_H

#include "app/solve/level_places.h"

/* Reads one of the document's chosen mazes, and applies the edits, the clearance and the tile size.
 * The caller destroys the level, also after a failure. */
bool level_load(struct level *level, const struct document *document, size_t index,
                const struct settings *settings, struct error *error);
void level_destroy(struct level *level);

/* Searches tiles of this size from now on. */
bool level_use_tiles(struct level *level, int size, struct error *error);
/* Searches `maze` from now on, which is the level's `untiled` or its lattice. */
bool level_use(struct level *level, struct maze *maze, struct error *error);

/* The maze whose cells an edit changes. */
struct maze *level_editable_maze(struct level *level);

/* After a change to that maze within `area` of the input, brings the other grids up to date, and
 * gives the cells of the searched grid that may have changed. */
bool level_refresh(struct level *level, struct rectangle area, struct rectangle *cells,
                   struct error *error);

/* A scene of the level with nothing on it yet. */
struct scene level_scene(const struct level *level);

#endif
