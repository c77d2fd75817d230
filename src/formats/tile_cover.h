/* The cells that the tiles and objects of a level cover. */
#ifndef CLEW_FORMATS_TILE_COVER_H
#define CLEW_FORMATS_TILE_COVER_H

#include "formats/tile_map.h"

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

#endif
