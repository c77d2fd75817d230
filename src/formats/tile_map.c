#include "formats/tile_map.h"

#include <math.h>

/* All layers together may have this many times the cells that a map may have. */
enum { FULL_LAYERS = 4 };

void tile_map_destroy(struct tile_map *map)
{
    arena_destroy(&map->arena);
    free(map->tiles);
    free(map->blocks);
    free(map->objects);
    *map = (struct tile_map){0};
}

bool tile_map_add_tag(struct tile_map *map, struct tag **tags, const char *name, const char *value,
                      struct error *error)
{
    if (!name || !*name)
        return true;
    struct tag *tag = arena_allocate(&map->arena, 1, sizeof *tag, error);
    if (!tag)
        return false;
    *tag = (struct tag){name, value, *tags};
    *tags = tag;
    return true;
}

struct map_layer *tile_map_add_layer(struct tile_map *map, const char *name, struct error *error)
{
    struct map_layer *layer = arena_allocate(&map->arena, 1, sizeof *layer, error);
    if (!layer || !tile_map_add_tag(map, &layer->tags, name, NULL, error))
        return NULL;
    layer->name = name;
    *(map->layers ? &map->last_layer->next : &map->layers) = layer;
    map->last_layer = layer;
    return layer;
}

bool tile_map_add_tile(struct tile_map *map, struct map_tile tile, struct error *error)
{
    if (!reserve(&map->tiles, &map->tile_capacity, map->tile_count + 1, sizeof tile, error))
        return false;
    map->tiles[map->tile_count++] = tile;
    return true;
}

static bool is_in_range(struct position at)
{
    return fabs(at.x) <= MAX_TILE_POSITION && fabs(at.y) <= MAX_TILE_POSITION;
}

static bool check_block(const struct tile_map *map, struct tile_block block, uint64_t max_cells,
                        struct error *error)
{
    struct position size = {block.width * block.scale, block.height * block.scale};
    if (!is_in_range(block.corner) || !is_in_range(size))
        return fail(error, "the position of a layer's tiles is out of range");
    if (!check_map_size((uint64_t)block.width, (uint64_t)block.height, max_cells, error))
        return false;
    uint64_t total = map->id_count + (uint64_t)block.width * (uint64_t)block.height;
    return total / FULL_LAYERS <= max_cells ||
           fail(error, "the layers together have over %d times the tiles that --max-cells allows",
                FULL_LAYERS);
}

uint32_t *tile_map_add_block(struct tile_map *map, struct tile_block block, uint64_t max_cells,
                             struct error *error)
{
    if (!check_block(map, block, max_cells, error) ||
        !reserve(&map->blocks, &map->block_capacity, map->block_count + 1, sizeof block, error))
        return NULL;
    size_t count = (size_t)block.width * (size_t)block.height;
    uint32_t *ids = arena_allocate(&map->arena, count, sizeof *ids, error);
    if (ids) {
        block.ids = ids;
        map->blocks[map->block_count++] = block;
        map->id_count += count;
    }
    return ids;
}

bool tile_map_add_object(struct tile_map *map, struct map_layer *layer, struct map_object object,
                         struct error *error)
{
    object.has_place &= is_in_range(object.place);
    for (size_t i = 0; i < object.vertex_count; i++)
        if (!is_in_range(object.vertices[i]))
            return fail(error, "an object's position or size is no number, or is out of range");
    if (!reserve(&map->objects, &map->object_capacity, map->object_count + 1, sizeof object, error))
        return false;
    object.layer = layer;
    layer->object_count++;
    map->objects[map->object_count++] = object;
    return true;
}

static int compare_tiles(const void *a, const void *b)
{
    const struct map_tile *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static void merge_tile(struct map_tile *into, struct map_tile other)
{
    struct tag **end = &other.tags;
    while (*end)
        end = &(*end)->next;
    *end = into->tags;
    into->tags = other.tags;
    into->has_shape |= other.has_shape;
}

void tile_map_sort_tiles(struct tile_map *map)
{
    if (map->tile_count == 0)
        return;
    qsort(map->tiles, map->tile_count, sizeof *map->tiles, compare_tiles);
    size_t last = 0;
    for (size_t i = 1; i < map->tile_count; i++) {
        if (map->tiles[i].id == map->tiles[last].id)
            merge_tile(&map->tiles[last], map->tiles[i]);
        else
            map->tiles[++last] = map->tiles[i];
    }
    map->tile_count = last + 1;
}

const struct map_tile *tile_map_tile(const struct tile_map *map, uint32_t id)
{
    static const struct map_tile PLAIN = {0};
    struct map_tile key = {.id = id};
    if (map->tile_count == 0 || id == 0)
        return &PLAIN;
    const struct map_tile *tile =
        bsearch(&key, map->tiles, map->tile_count, sizeof key, compare_tiles);
    return tile ? tile : &PLAIN;
}

bool whole_number(double number, int min, const char *what, int *whole, struct error *error)
{
    if (!(number >= min && number <= MAX_TILE_POSITION) || number != floor(number))
        return fail(error, "%s is missing, or is not a whole number from %d to %d", what, min,
                    MAX_TILE_POSITION);
    *whole = (int)number;
    return true;
}
