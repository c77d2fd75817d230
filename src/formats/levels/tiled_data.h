/* The encodings of a Tiled layer's tiles. */
#ifndef CLEW_FORMATS_LEVELS_TILED_DATA_H
#define CLEW_FORMATS_LEVELS_TILED_DATA_H

#include "base/element.h"

/* A gid is a tile's id, and above that bits that say how it is flipped. */
#define TILE_ID_MASK 0x0fffffffU
#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define FLIPPED_DIAGONALLY 0x20000000U

/* Fails if `holder` is too short for that many ids in any encoding. Call it before allocating. */
bool tiled_data_check_size(const struct element *holder, size_t count, struct error *error);

/* Reads exactly `count` gids from `holder`: `data` or one of its chunks. */
bool tiled_data_read(const struct element *data, const struct element *holder, uint32_t *ids,
                     size_t count, struct error *error);

/* An element's gid, with its flips; 0 if it has none. */
bool tiled_gid(const struct element *element, uint32_t *gid, struct error *error);

#endif
