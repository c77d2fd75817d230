/* One layer of a Tiled map as it is exported to CSV: -1 is no tile, and all else is a tile. */
#ifndef CLEW_TEXT_TILE_EXPORT_H
#define CLEW_TEXT_TILE_EXPORT_H

#include "text/legend.h"

/* If the table is such a layer, makes walls of its tiles. Says if it did. */
bool tile_export_take_walls(struct legend *legend);

#endif
