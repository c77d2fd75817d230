/* The words with which options name the parts of a level: NAME, PROPERTY=VALUE, a tile's number,
 * or a range of them, each perhaps after "LAYER:" or "NAME:". Case does not matter. */
#ifndef CLEW_FORMATS_LEVELS_TILE_KEYS_H
#define CLEW_FORMATS_LEVELS_TILE_KEYS_H

#include "base/bytes.h"
#include "formats/levels/tile_map.h"

/* A tile in a layer, or an object. */
struct map_item {
    const struct map_layer *layer;
    uint32_t id; /* Of the tile; 0 for an object that has none. */
    const struct tag *tile_tags;
    bool has_shape;                  /* Its tile has a collision shape. */
    const struct map_object *object; /* NULL for a tile. */
};

/* Must give one answer for all equal tiles of a layer: it is not asked about each. */
typedef bool item_test(const struct map_item *item, void *context);

/* Starts zeroed. */
struct cover {
    struct grid cells;
    bool is_any;         /* It has a cell. */
    bool has_thin_shape; /* Some cells are in it only because a shape passes between centres. */
};

struct map_item item_of_object(const struct map_object *object);

/* Adds the cells of the items that pass the test. A point covers none. The caller destroys the
 * cells, also after a failure. */
bool cover_add(struct cover *cover, const struct tile_map *map, item_test *test, void *context,
               struct error *error);

/* The corners of an outline's bounding box, as positions on the maze. */
void outline_bounds(const struct tile_map *map, const struct outline *outline, struct position *min,
                    struct position *max);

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
