/* The walls and costs of a game level. */
#ifndef CLEW_FORMATS_TILE_WALLS_H
#define CLEW_FORMATS_TILE_WALLS_H

#include "base/notes.h"
#include "formats/tile_map.h"
#include "grid/hints.h"

/* Fills a grid of the level's size, from the options or else from its collision data. Where that is
 * missing or unclear, fails and lists the layers. */
bool tile_walls_find(const struct tile_map *map, const struct hints *hints, struct grid *grid,
                     struct notes *notes, struct error *error);

#endif
