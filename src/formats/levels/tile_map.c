#include "formats/levels/tile_map.h"

#include <math.h>
#include <string.h>

#include "base/words.h"

/* The names, classes and properties of the parts of a level, and what they usually mean. No
 * editor prescribes that. */

enum { MAX_INHERITED = 256 }; /* Each object that inherits them may go through them all. */

bool value_is_true(const char *value)
{
    static const char *const OFF[] = {"false", "0", "no", "none", "off", "null", NULL};
    return word_index(OFF, value) < 0;
}

const char *tag_as_name(const struct tag *tag)
{
    static const char *const NAMING[] = {"name",    "type",     "class",     "kind", "tag",
                                         "terrain", "tiletype", "tile_type", NULL};
    if (!tag->value)
        return tag->name;
    return word_index(NAMING, tag->name) >= 0 ? tag->value : NULL;
}

static enum meaning property_meaning(const struct tag *property)
{
    enum meaning meaning = name_meaning(property->name);
    bool is_on = value_is_true(property->value);
    if (meaning == MEANS_WALKABLE)
        return is_on ? MEANS_WALKABLE : MEANS_SOLID;
    if (meaning == MEANS_NOT_SOLID)
        return is_on ? MEANS_NOT_SOLID : MEANS_NOTHING;
    if (meaning != MEANS_SOLID && meaning != MEANS_WALL)
        return MEANS_NOTHING;
    enum meaning of_value = name_meaning(property->value); /* As in collision = ladder. */
    bool is_open = of_value == MEANS_FLOOR || of_value > MEANS_SOLID;
    return is_on && !is_open ? MEANS_SOLID : MEANS_NOT_SOLID;
}

static void add_meaning(struct tag *tag)
{
    const char *name = tag_as_name(tag);
    enum meaning of_name = name ? name_meaning(name) : MEANS_NOTHING;
    enum meaning of_property = tag->value ? property_meaning(tag) : MEANS_NOTHING;
    if (of_name > tag->of_names)
        tag->of_names = of_name;
    bool is_stronger = of_property == MEANS_SOLID || of_property > tag->of_properties;
    if (is_stronger && tag->of_properties != MEANS_SOLID)
        tag->of_properties = of_property;

    if (!name && tag->value && strcmp(tag->value, "true") == 0)
        name = tag->name;
    for (enum end_role role = START; name && role <= GOAL; role++) {
        enum end_rank rank = name_end_rank(name, role);
        if (rank > RANK_WEAK && rank > tag->end_ranks[role])
            tag->end_ranks[role] = rank;
    }
}

bool tags_add(struct arena *arena, const struct tag **tags, enum tag_kind kind, const char *name,
              const char *value, struct error *error)
{
    if (!name || !*name)
        return true;
    struct tag *tag = arena_allocate(arena, 1, sizeof *tag, error);
    if (!tag)
        return false;
    if (*tags)
        *tag = **tags;
    tag->kind = kind;
    tag->name = name;
    tag->value = value;
    tag->next = *tags;
    tag->count++;
    add_meaning(tag);
    *tags = tag;
    return true;
}

/* Puts copies of the tags of `more` in front. */
static bool tags_add_all(struct arena *arena, const struct tag **tags, const struct tag *more,
                         struct error *error)
{
    for (; more; more = more->next)
        if (!tags_add(arena, tags, more->kind, more->name, more->value, error))
            return false;
    return true;
}

static bool is_replaced(const struct tag *tag, const struct tag *own)
{
    for (; own; own = own->next)
        if (own->kind == tag->kind &&
            (tag->kind != TAG_PROPERTY || strcmp(own->name, tag->name) == 0))
            return true;
    return false;
}

bool tags_drop_replaced(struct arena *arena, const struct tag **inherited, const struct tag *own,
                        struct error *error)
{
    const struct tag *first = *inherited, *last_replaced = NULL;
    if (first && first->count > MAX_INHERITED)
        return fail(error, "a template or the tile of an object has over %d properties",
                    MAX_INHERITED);
    for (const struct tag *tag = first; tag; tag = tag->next)
        if (is_replaced(tag, own))
            last_replaced = tag;
    if (!last_replaced)
        return true;
    *inherited = last_replaced->next;
    for (const struct tag *tag = first; tag != last_replaced; tag = tag->next)
        if (!is_replaced(tag, own) &&
            !tags_add(arena, inherited, tag->kind, tag->name, tag->value, error))
            return false;
    return true;
}

enum meaning tags_meaning(const struct tag *tags)
{
    if (!tags)
        return MEANS_NOTHING;
    return tags->of_properties ? tags->of_properties : tags->of_names;
}

/* All layers together may have this many times the cells that a map may have. */
enum { FULL_LAYERS = 4 };
enum { MAX_VERTICES = 1 << 24 }; /* A polygon is repeated for each object that uses it. */

void tile_map_destroy(struct tile_map *map)
{
    arena_destroy(&map->arena);
    free(map->tiles);
    free(map->blocks);
    free(map->objects);
    *map = (struct tile_map){0};
}

struct map_layer *tile_map_add_layer(struct tile_map *map, const char *name, struct error *error)
{
    struct map_layer *layer = arena_allocate(&map->arena, 1, sizeof *layer, error);
    if (!layer || !tags_add(&map->arena, &layer->tags, TAG_NAME, name, NULL, error))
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

static bool check_outline(struct tile_map *map, const struct outline *outline, struct error *error)
{
    for (size_t i = 0; i < outline->count; i++)
        if (!is_in_range(outline->vertices[i]))
            return fail(error, "an object's position or size is no number, or is out of range");
    map->vertex_count += outline->count;
    return map->vertex_count <= MAX_VERTICES ||
           fail(error, "the objects have over %d corners", MAX_VERTICES);
}

bool tile_map_add_object(struct tile_map *map, struct map_object object, struct error *error)
{
    object.has_place &= is_in_range(object.place);
    bool ok = check_outline(map, &object.outline, error);
    for (const struct outline *shape = object.shapes; ok && shape; shape = shape->next)
        ok = check_outline(map, shape, error);
    if (!ok ||
        !reserve(&map->objects, &map->object_capacity, map->object_count + 1, sizeof object, error))
        return false;
    map->objects[map->object_count++] = object;
    return true;
}

static int compare_tiles(const void *a, const void *b)
{
    const struct map_tile *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

bool tile_map_sort_tiles(struct tile_map *map, struct error *error)
{
    if (map->tile_count == 0)
        return true;
    qsort(map->tiles, map->tile_count, sizeof *map->tiles, compare_tiles);
    struct map_tile *last = map->tiles;
    for (size_t i = 1; i < map->tile_count; i++) {
        const struct map_tile *tile = &map->tiles[i];
        if (tile->id != last->id)
            *++last = *tile;
        else if (!tags_add_all(&map->arena, &last->tags, tile->tags, error))
            return false;
        else if (tile->shapes)
            last->shapes = tile->shapes;
    }
    map->tile_count = (size_t)(last - map->tiles) + 1;
    return true;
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
