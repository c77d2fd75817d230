/* The encodings of a Tiled layer's tiles. */
#ifndef CLEW_FORMATS_TILED_DATA_H
#define CLEW_FORMATS_TILED_DATA_H

#include "formats/element.h"

enum { TILE_ID_MASK = 0x0fffffff }; /* The other bits say how a tile is flipped. */

/* Fails if `holder` is too short for that many ids in any encoding. Call it before allocating. */
bool tiled_data_check_size(const struct element *holder, size_t count, struct error *error);

/* Reads exactly `count` ids, without their flips, from `holder`: `data` or one of its chunks. */
bool tiled_data_read(const struct element *data, const struct element *holder, uint32_t *ids,
                     size_t count, struct error *error);

/* An element's gid, with its flips; 0 if it has none. */
bool tiled_gid(const struct element *element, uint32_t *gid, struct error *error);

#endif
