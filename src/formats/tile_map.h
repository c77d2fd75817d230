/* A game level, whichever editor made it: layers that hold tiles and objects, all with tags.
 * Positions and sizes are in cells of the maze. */
#ifndef CLEW_FORMATS_TILE_MAP_H
#define CLEW_FORMATS_TILE_MAP_H

#include "formats/arena.h"
#include "grid/grid.h"

enum { MAX_TILE_POSITION = 1 << 28 }; /* Sums of a few positions still fit an int. */

/* A name or class, which has no value; or a property. Of two properties with one name, the first
 * counts. */
struct tag {
    const char *name, *value;
    struct tag *next;
};

struct map_layer {
    const char *name;
    struct tag *tags;
    const struct map_layer *group; /* Or NULL. */
    struct map_layer *next;
    uint32_t id_base;     /* A tile's id less this is the number that the editor shows. */
    bool is_int_grid;     /* It holds meanings, and no pictures. */
    bool is_decoration;   /* Its tiles were drawn by rules from an IntGrid. */
    bool has_own_numbers; /* They clash with another layer's, so options must name the layer. */
    size_t object_count;
};

/* What a tileset says about one tile. */
struct map_tile {
    uint32_t id;
    struct tag *tags;
    bool has_shape; /* A collision shape. */
};

struct position {
    double x, y;
};

/* A rectangle of tiles. */
struct tile_block {
    const struct map_layer *layer;
    struct position corner;
    double scale; /* The side of a tile. */
    int width, height;
    const uint32_t *ids; /* In reading order. 0 is no tile. */
};

struct map_object {
    const struct map_layer *layer;
    struct tag *tags;
    uint32_t tile_id; /* Or 0. */
    struct position *vertices;
    size_t vertex_count; /* 1 for a point. */
    bool is_closed;
    bool has_place;
    struct position place; /* Where it is as a start or a goal, if not in its middle. */
};

/* Starts zeroed. */
struct tile_map {
    struct arena arena;
    int width, height;
    struct point origin;     /* The editor's position of cell 0,0. */
    struct rectangle extent; /* The cells that belong to the level. */
    const char *lost_file;   /* A tileset or template that is not there; or NULL. */
    struct map_layer *layers, *last_layer;
    struct map_tile *tiles;
    struct tile_block *blocks;
    struct map_object *objects;
    size_t tile_count, tile_capacity, block_count, block_capacity, object_count, object_capacity;
    uint64_t id_count; /* In all blocks. */
};

void tile_map_destroy(struct tile_map *map);

/* Puts a tag first in a list, unless its name is empty or NULL. The texts are borrowed. */
bool tile_map_add_tag(struct tile_map *map, struct tag **tags, const char *name, const char *value,
                      struct error *error);
struct map_layer *tile_map_add_layer(struct tile_map *map, const char *name, struct error *error);
/* A tile may be added several times, each time with tags that nothing else shares. */
bool tile_map_add_tile(struct tile_map *map, struct map_tile tile, struct error *error);
/* Returns the block's ids, for the caller to fill. Checks the limits first. */
uint32_t *tile_map_add_block(struct tile_map *map, struct tile_block block, uint64_t max_cells,
                             struct error *error);
/* Fails if a vertex is out of range. */
bool tile_map_add_object(struct tile_map *map, struct map_layer *layer, struct map_object object,
                         struct error *error);

/* Call this after the last tile is added, and before tile_map_tile(). */
void tile_map_sort_tiles(struct tile_map *map);
/* Never NULL: a tile of which nothing is said has no tags. */
const struct map_tile *tile_map_tile(const struct tile_map *map, uint32_t id);

/* Converts a number from a file. Fails unless it is whole and from `min` to MAX_TILE_POSITION. */
bool whole_number(double number, int min, const char *what, int *whole, struct error *error);

#endif
