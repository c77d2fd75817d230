/* The maps of the Tiled editor. */
#ifndef CLEW_FORMATS_LEVELS_TILED_H
#define CLEW_FORMATS_LEVELS_TILED_H

#include "formats/levels/tile_map.h"
#include "formats/reader.h"

/* Reads XML or JSON, with the tilesets and templates that it names. Refuses any other XML by name.
 * The caller destroys the map, also after a failure. */
bool tiled_read(const struct source *source, struct tile_map *map, struct error *error);

/* The `list_files` of a reader: tilesets, templates, pictures, and properties that are files. */
bool tiled_list_files(const struct source *source, struct error *error);

#endif
