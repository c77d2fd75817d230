/* A game level, whichever editor made it: layers that hold tiles and objects, all with tags.
 * Positions and sizes are in cells of the maze. */
#ifndef CLEW_FORMATS_LEVELS_TILE_MAP_H
#define CLEW_FORMATS_LEVELS_TILE_MAP_H

#include "base/arena.h"
#include "grid/grid.h"
#include "text/legend/vocabulary.h"

enum tag_kind { TAG_NAME, TAG_CLASS, TAG_PROPERTY };

/* A list that grows at its front, so that lists can share their tails. NULL is the empty list. */
struct tag {
    enum tag_kind kind;
    const char *name, *value; /* Only a property has a value. Both are borrowed. */
    const struct tag *next;
    /* Of the whole list from here on. */
    int count;
    enum meaning of_names, of_properties;
    enum end_rank end_ranks[2];
};

/* Does nothing for a name that is empty or NULL. */
bool tags_add(struct arena *arena, const struct tag **tags, enum tag_kind kind, const char *name,
              const char *value, struct error *error);

/* Takes out of `inherited` what `own` replaces: the name, the class, and properties of one name. */
bool tags_drop_replaced(struct arena *arena, const struct tag **inherited, const struct tag *own,
                        struct error *error);

/* Properties count before names, and one that blocks counts before one that does not. */
enum meaning tags_meaning(const struct tag *tags);

/* Never RANK_WEAK: in a level, "source" and "to" mean other things. */
static inline enum end_rank tags_end_rank(const struct tag *tags, enum end_role role)
{
    return tags ? tags->end_ranks[role] : RANK_NONE;
}

/* Whether a property is switched on. One with an empty value is: old maps mark tiles that way. */
bool value_is_true(const char *value);

/* The name that a tag gives: its own, or the value of a property like "type"; or NULL. */
const char *tag_as_name(const struct tag *tag);

enum { MAX_TILE_POSITION = 1 << 28 }; /* Sums of a few positions still fit an int. */

struct map_layer {
    const char *name;
    const struct tag *tags;
    const struct map_layer *group; /* Or NULL. */
    struct map_layer *next;
    uint32_t id_base;     /* A tile's id less this is the number that the editor shows. */
    bool is_int_grid;     /* It holds meanings, and no pictures. */
    bool is_decoration;   /* Its tiles were drawn by rules from an IntGrid. */
    bool has_own_numbers; /* They clash with another layer's, so options must name the layer. */
    size_t object_count;
};

struct position {
    double x, y;
};

struct outline {
    struct position *vertices;
    size_t count; /* 1 for a point. */
    bool is_closed;
    const struct outline *next; /* In a list of shapes. */
};

/* What a tileset says about one tile. */
struct map_tile {
    uint32_t id;
    const struct tag *tags;
    const struct outline *shapes; /* For collisions, in the pixels of its picture; or NULL. */
    struct position size;         /* Of a picture of its own; or 0. */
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
    const struct tag *tags;
    uint32_t tile_id;            /* Or 0. */
    const struct tag *tile_tags; /* Those of its tile that it does not replace. */
    struct outline outline;
    const struct outline *shapes; /* Those of its tile. If there are any, it covers only them. */
    bool has_place;
    struct position place; /* Where it is as a start or a goal, if not in its middle. */
};

/* Starts zeroed. */
struct tile_map {
    struct arena arena;
    int width, height;
    struct point origin;     /* The editor's position of cell 0,0. */
    struct rectangle extent; /* The cells that belong to the level. */
    bool lacks_project;      /* It is an LDtk level, whose values only its project names. */
    const char *lost_file;   /* A tileset or template that is not there; or NULL. */
    struct map_layer *layers, *last_layer;
    struct map_tile *tiles;
    struct tile_block *blocks;
    struct map_object *objects;
    size_t tile_count, tile_capacity, block_count, block_capacity, object_count, object_capacity;
    uint64_t id_count; /* In all blocks. */
    size_t vertex_count;
};

void tile_map_destroy(struct tile_map *map);

struct map_layer *tile_map_add_layer(struct tile_map *map, const char *name, struct error *error);
/* A tile may be added several times, with more tags. */
bool tile_map_add_tile(struct tile_map *map, struct map_tile tile, struct error *error);
/* Returns the block's ids, for the caller to fill. Checks the limits first. */
uint32_t *tile_map_add_block(struct tile_map *map, struct tile_block block, uint64_t max_cells,
                             struct error *error);
/* Fails if a vertex is out of range, or there are too many. */
bool tile_map_add_object(struct tile_map *map, struct map_object object, struct error *error);

/* Call this after the last tile is added, and before tile_map_tile(). */
bool tile_map_sort_tiles(struct tile_map *map, struct error *error);
/* Never NULL: a tile of which nothing is said has no tags. */
const struct map_tile *tile_map_tile(const struct tile_map *map, uint32_t id);

/* Converts a number from a file. Fails unless it is whole and from `min` to MAX_TILE_POSITION. */
bool whole_number(double number, int min, const char *what, int *whole, struct error *error);

#endif
