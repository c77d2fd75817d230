/* A game level as a maze: its walls, and its start and goal. */
#ifndef CLEW_FORMATS_LEVELS_TILE_MAZE_H
#define CLEW_FORMATS_LEVELS_TILE_MAZE_H

#include "base/notes.h"
#include "formats/levels/tile_map.h"
#include "grid/input/hints.h"

/* The caller destroys the maze, also after a failure. */
bool tile_maze_make(const struct tile_map *map, const struct hints *hints, struct maze *maze,
                    struct notes *notes, struct error *error);

#endif
