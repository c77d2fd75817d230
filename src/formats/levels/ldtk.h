/* One level of the LDtk editor, as a map of tiles. */
#ifndef CLEW_FORMATS_LEVELS_LDTK_H
#define CLEW_FORMATS_LEVELS_LDTK_H

#include "base/json_tree.h"
#include "formats/levels/tile_map.h"

/* `definitions` is the project's "defs"; NULL for a level file that is read by itself. The map
 * borrows texts from both trees. The caller destroys it, also after a failure. */
bool ldtk_read_level(const struct tree *level, const struct tree *definitions, uint64_t max_cells,
                     struct tile_map *map, struct error *error);

#endif
