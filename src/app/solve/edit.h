/* Opening and closing areas of a maze, and taking that back. */
#ifndef CLEW_APP_SOLVE_EDIT_H
#define CLEW_APP_SOLVE_EDIT_H

#include "grid/maze.h"

struct edit {
    struct rectangle area; /* In the input's units, on the map. */
    bool open;
};

/* Changes every cell that the area touches. Between rooms that is the walls too, but a corner
 * stays closed: it only loses its post. */
void maze_edit(struct maze *maze, struct edit edit);

/* Whether an area of the input is made of whole cells. */
bool maze_is_aligned(const struct maze *maze, struct rectangle area);

/* A copy of some cells of a grid. */
struct patch {
    struct rectangle cells;
    struct grid saved, posts;
};

bool patch_save(struct patch *patch, const struct grid *grid, struct rectangle cells,
                struct error *error);
void patch_restore(const struct patch *patch, struct grid *grid);
void patch_destroy(struct patch *patch);

#endif
