/* The readers of game levels. */
#ifndef CLEW_FORMATS_LEVELS_LEVEL_READERS_H
#define CLEW_FORMATS_LEVELS_LEVEL_READERS_H

#include "formats/reader.h"

/* TMX_READER takes all XML, so that it can refuse by name what is no map. */
extern const struct reader TMX_READER, TILED_JSON_READER, LDTK_READER;

#endif
