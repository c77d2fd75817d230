/* Tiled's JSON as the tree that its XML would give, so that one reader serves both. */
#ifndef CLEW_FORMATS_LEVELS_TILED_JSON_H
#define CLEW_FORMATS_LEVELS_TILED_JSON_H

#include "base/bytes.h"
#include "base/element.h"

/* Reads a map, a tileset or a template. */
bool tiled_json_parse(struct bytes text, struct arena *arena, const struct element **root,
                      struct error *error);

#endif
