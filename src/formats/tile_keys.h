/* The words with which options name the parts of a level: NAME, PROPERTY=VALUE, a tile's number,
 * or a range of them, each perhaps after "LAYER:" or "NAME:". Case does not matter. */
#ifndef CLEW_FORMATS_TILE_KEYS_H
#define CLEW_FORMATS_TILE_KEYS_H

#include "base/bytes.h"
#include "formats/tile_cover.h"

struct tile_key {
    struct bytes text;
    bool has_matched;
    /* A layer may have many tags and many objects, so the answers for the last one are kept. */
    const struct map_layer *layer;
    bool names_layer, has_layer_prefix;
};

/* An item_test whose context is a key. */
bool key_names_item(const struct map_item *item, void *key);

/* Whether it has matched an item, or else names a layer or a tile that this level does not use. */
bool key_is_known(const struct tile_key *key, const struct tile_map *map);

enum { LAYER_LIST_SIZE = 360 };

/* For messages: "'Ground' (tiles 1, 2), 'Things' (objects)". */
void list_layers(const struct tile_map *map, char list[LAYER_LIST_SIZE]);

#endif
