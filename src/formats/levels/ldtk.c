/* Each IntGrid and each layer of tiles gets a range of ids of its own. */
#include "formats/levels/ldtk.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { IDS_PER_RANGE = 1 << 22, MAX_LAYERS = 500 }; /* Two ranges a layer fit 32 bits. */

enum { MAX_VALUE = 1024 }; /* Of an IntGrid. Each is made by hand in the editor. */

struct ldtk {
    const struct tree *definitions;
    struct tile_map *map;
    int cell_size; /* In pixels. */
    bool has_int_grid;
    uint32_t range_count;
    uint64_t max_cells;
    struct error *error;
};

static double number_in(const struct tree *object, const char *key, double absent)
{
    return tree_number(tree_get(object, key), absent);
}

static const char *text_in(const struct tree *object, const char *key)
{
    const char *text = tree_string(tree_get(object, key));
    return text ? text : "";
}

static struct position pair_in(const struct tree *object, const char *key, double absent)
{
    const struct tree *pair = tree_get(object, key);
    return (struct position){tree_number(tree_item(pair, 0), absent),
                             tree_number(tree_item(pair, 1), absent)};
}

static const struct tree *find_uid(const struct tree *list, double uid)
{
    for (size_t i = 0; i < tree_count(list); i++)
        if (number_in(tree_item(list, i), "uid", NAN) == uid)
            return tree_item(list, i);
    return NULL;
}

static bool is_int_grid(const struct tree *instance)
{
    return strcmp(text_in(instance, "__type"), "IntGrid") == 0;
}

/* From pixels in a layer to cells. */
static struct position place(const struct ldtk *ldtk, const struct tree *instance,
                             struct position pixel)
{
    return (struct position){
        (pixel.x + number_in(instance, "__pxTotalOffsetX", 0)) / ldtk->cell_size,
        (pixel.y + number_in(instance, "__pxTotalOffsetY", 0)) / ldtk->cell_size};
}

static struct map_layer *add_layer(struct ldtk *ldtk, const struct tree *instance)
{
    struct map_layer *layer =
        tile_map_add_layer(ldtk->map, text_in(instance, "__identifier"), ldtk->error);
    if (layer)
        layer->id_base = ++ldtk->range_count * IDS_PER_RANGE;
    return layer;
}

static bool find_id(const struct ldtk *ldtk, const struct map_layer *layer, double number,
                    uint32_t *id)
{
    if (!(number >= 0 && number < IDS_PER_RANGE))
        return fail(ldtk->error, "a tile or value of the layer '%.40s' is missing or out of range",
                    layer->name);
    *id = layer->id_base + (uint32_t)number;
    return true;
}

static bool name_tile(struct ldtk *ldtk, const struct map_layer *layer, double number,
                      const char *name)
{
    struct map_tile tile = {0};
    return find_id(ldtk, layer, number, &tile.id) &&
           tags_add(&ldtk->map->arena, &tile.tags, TAG_NAME, name, NULL, ldtk->error) &&
           tile_map_add_tile(ldtk->map, tile, ldtk->error);
}

/* `highest` is the highest value in the layer. */
static bool name_values(struct ldtk *ldtk, const struct map_layer *layer,
                        const struct tree *instance, double highest)
{
    const struct tree *definition =
        find_uid(tree_get(ldtk->definitions, "layers"), number_in(instance, "layerDefUid", NAN));
    const struct tree *values = tree_get(definition, "intGridValues");
    for (size_t i = 0; i < tree_count(values); i++) {
        const struct tree *value = tree_item(values, i);
        double number = number_in(value, "value", (double)i + 1);
        const struct tree *group = NULL;
        if (number <= highest) /* The search is too slow for all values of a long list. */
            group = find_uid(tree_get(definition, "intGridValuesGroups"),
                             number_in(value, "groupUid", NAN));
        if (!name_tile(ldtk, layer, number, text_in(group, "identifier")) ||
            !name_tile(ldtk, layer, number, text_in(value, "identifier")))
            return false;
    }
    return true;
}

static struct tile_block block_at(const struct ldtk *ldtk, const struct map_layer *layer,
                                  const struct tree *instance, struct position pixel)
{
    double scale = number_in(instance, "__gridSize", NAN) / ldtk->cell_size;
    return (struct tile_block){layer, place(ldtk, instance, pixel), scale, 1, 1, NULL};
}

static bool read_int_grid(struct ldtk *ldtk, struct map_layer *layer, const struct tree *instance)
{
    const struct tree *values = tree_get(instance, "intGridCsv");
    struct tile_block block = block_at(ldtk, layer, instance, (struct position){0, 0});
    struct error *error = ldtk->error;
    layer->is_int_grid = true;
    if (!values)
        return fail(error, "this LDtk file is older than version 0.8; save it again with LDtk");
    if (!whole_number(number_in(instance, "__cWid", NAN), 1, "__cWid", &block.width, error) ||
        !whole_number(number_in(instance, "__cHei", NAN), 1, "__cHei", &block.height, error))
        return false;
    if (tree_count(values) != (uint64_t)block.width * (uint64_t)block.height)
        return fail(error, "the layer '%.40s' is %dx%d, and has %zu values", layer->name,
                    block.width, block.height, tree_count(values));
    if ((block.width + 1) * block.scale < ldtk->map->width / 2.0 ||
        (block.height + 1) * block.scale < ldtk->map->height / 2.0)
        return fail(error, "the layer '%.40s' is %dx%d, and the level far larger", layer->name,
                    block.width, block.height);
    uint32_t *ids = tile_map_add_block(ldtk->map, block, ldtk->max_cells, error);
    double highest = 0;
    for (size_t i = 0; ids && i < tree_count(values); i++) {
        double value = tree_number(tree_item(values, i), NAN);
        highest = fmax(highest, value);
        if (value != 0 && !find_id(ldtk, layer, value, &ids[i]))
            return false;
    }
    if (highest > MAX_VALUE)
        return fail(error, "the layer '%.40s' has a value above %d", layer->name, MAX_VALUE);
    ldtk->map->lacks_project |= !ldtk->definitions && highest > 1;
    return ids && name_values(ldtk, layer, instance, highest);
}

static bool name_tiles(struct ldtk *ldtk, const struct map_layer *layer,
                       const struct tree *instance)
{
    const struct tree *tileset = find_uid(tree_get(ldtk->definitions, "tilesets"),
                                          number_in(instance, "__tilesetDefUid", NAN));
    const struct tree *tags = tree_get(tileset, "enumTags");
    const struct tree *texts = tree_get(tileset, "customData");
    bool ok = true;
    for (size_t i = 0; ok && i < tree_count(tags); i++) {
        const struct tree *tag = tree_item(tags, i), *ids = tree_get(tag, "tileIds");
        for (size_t j = 0; ok && j < tree_count(ids); j++)
            ok = name_tile(ldtk, layer, tree_number(tree_item(ids, j), NAN),
                           text_in(tag, "enumValueId"));
    }
    for (size_t i = 0; ok && i < tree_count(texts); i++) {
        const struct tree *text = tree_item(texts, i);
        const char *data = text_in(text, "data");
        /* It is free text. Only a single word is surely a name. */
        if (!strpbrk(data, " :=\n"))
            ok = name_tile(ldtk, layer, number_in(text, "tileId", NAN), data);
    }
    return ok;
}

/* Tiles can lie on one another, so each is a block. */
static bool read_tiles(struct ldtk *ldtk, struct map_layer *layer, const struct tree *instance,
                       const struct tree *tiles)
{
    layer->has_own_numbers = ldtk->has_int_grid;
    for (size_t i = 0; i < tree_count(tiles); i++) {
        const struct tree *tile = tree_item(tiles, i);
        struct tile_block block = block_at(ldtk, layer, instance, pair_in(tile, "px", NAN));
        uint32_t *id = tile_map_add_block(ldtk->map, block, ldtk->max_cells, ldtk->error);
        if (!id || !find_id(ldtk, layer, number_in(tile, "t", 0), id))
            return false;
    }
    return tree_count(tiles) == 0 || name_tiles(ldtk, layer, instance);
}

/* Does nothing for a value that is no text, number or truth value. */
static bool add_field(struct ldtk *ldtk, const struct tag **tags, const char *name,
                      const struct tree *value)
{
    char buffer[TREE_TEXT_SIZE];
    const char *text = tree_text(value, buffer);
    if (text == buffer &&
        !(text = arena_copy(&ldtk->map->arena, buffer, strlen(buffer), ldtk->error)))
        return false;
    return !text || tags_add(&ldtk->map->arena, tags, TAG_PROPERTY, name, text, ldtk->error);
}

static bool add_entity_tags(struct ldtk *ldtk, const struct tree *entity, const struct tag **tags)
{
    const struct tree *fields = tree_get(entity, "fieldInstances");
    const struct tree *names = tree_get(entity, "__tags");
    struct arena *arena = &ldtk->map->arena;
    bool ok = true;
    for (size_t i = 0; ok && i < tree_count(fields); i++) {
        const struct tree *field = tree_item(fields, i), *value = tree_get(field, "__value");
        ok = add_field(ldtk, tags, text_in(field, "__identifier"), value);
        for (size_t j = 0; ok && j < tree_count(value); j++)
            ok = add_field(ldtk, tags, text_in(field, "__identifier"), tree_item(value, j));
    }
    for (size_t i = 0; ok && i < tree_count(names); i++)
        ok = tags_add(arena, tags, TAG_CLASS, tree_string(tree_item(names, i)), NULL, ldtk->error);
    return ok &&
           tags_add(arena, tags, TAG_NAME, text_in(entity, "__identifier"), NULL, ldtk->error);
}

static bool read_entity(struct ldtk *ldtk, struct map_layer *layer, const struct tree *instance,
                        const struct tree *entity)
{
    static const struct position CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    struct position at = pair_in(entity, "px", NAN), pivot = pair_in(entity, "__pivot", 0);
    struct position size = {number_in(entity, "width", ldtk->cell_size),
                            number_in(entity, "height", ldtk->cell_size)};
    struct map_object object = {.layer = layer,
                                .outline = {.count = COUNT_OF(CORNERS), .is_closed = true}};
    object.outline.vertices = arena_allocate(&ldtk->map->arena, 1, sizeof CORNERS, ldtk->error);
    if (!object.outline.vertices || !add_entity_tags(ldtk, entity, &object.tags))
        return false;
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++)
        object.outline.vertices[i] =
            place(ldtk, instance,
                  (struct position){at.x + (CORNERS[i].x - pivot.x) * size.x,
                                    at.y + (CORNERS[i].y - pivot.y) * size.y});
    /* The editor shows an entity in the cell that holds its pivot, whatever its size. */
    struct position cell = pair_in(entity, "__grid", NAN);
    double side = number_in(instance, "__gridSize", NAN);
    object.has_place = !isnan(cell.x);
    object.place =
        place(ldtk, instance, (struct position){(cell.x + 0.5) * side, (cell.y + 0.5) * side});
    layer->object_count++;
    return tile_map_add_object(ldtk->map, object, ldtk->error);
}

static bool read_layer(struct ldtk *ldtk, const struct tree *instance)
{
    const struct tree *entities = tree_get(instance, "entityInstances");
    const struct tree *tiles = tree_get(instance, "gridTiles");
    if (tree_count(tiles) == 0)
        tiles = tree_get(instance, "autoLayerTiles");
    struct map_layer *layer = add_layer(ldtk, instance);
    if (!layer)
        return false;
    for (size_t i = 0; i < tree_count(entities); i++)
        if (!read_entity(ldtk, layer, instance, tree_item(entities, i)))
            return false;
    if (is_int_grid(instance)) {
        layer = read_int_grid(ldtk, layer, instance) ? add_layer(ldtk, instance) : NULL;
        if (!layer)
            return false;
    }
    layer->is_decoration =
        is_int_grid(instance) || strcmp(text_in(instance, "__type"), "AutoLayer") == 0;
    return read_tiles(ldtk, layer, instance, tiles);
}

/* A cell is that of the finest IntGrid, or else of the finest layer. */
static bool read_sizes(struct ldtk *ldtk, const struct tree *level, const struct tree *layers)
{
    struct tile_map *map = ldtk->map;
    int width, height, size;
    if (!whole_number(number_in(level, "pxWid", NAN), 1, "pxWid", &width, ldtk->error) ||
        !whole_number(number_in(level, "pxHei", NAN), 1, "pxHei", &height, ldtk->error))
        return false;
    for (size_t i = 0; i < tree_count(layers); i++)
        ldtk->has_int_grid |= is_int_grid(tree_item(layers, i));
    ldtk->cell_size = MAX_TILE_POSITION;
    for (size_t i = 0; i < tree_count(layers); i++) {
        const struct tree *layer = tree_item(layers, i);
        if (!whole_number(number_in(layer, "__gridSize", NAN), 1, "__gridSize", &size, ldtk->error))
            return false;
        if (is_int_grid(layer) || !ldtk->has_int_grid)
            ldtk->cell_size = min_int(ldtk->cell_size, size);
    }
    map->width = (width + ldtk->cell_size - 1) / ldtk->cell_size;
    map->height = (height + ldtk->cell_size - 1) / ldtk->cell_size;
    map->extent = (struct rectangle){0, 0, map->width, map->height};
    return true;
}

bool ldtk_read_level(const struct tree *level, const struct tree *definitions, uint64_t max_cells,
                     struct tile_map *map, struct error *error)
{
    struct ldtk ldtk = {
        .definitions = definitions, .map = map, .max_cells = max_cells, .error = error};
    const struct tree *layers = tree_get(level, "layerInstances");
    if (tree_count(layers) == 0)
        return fail(error, "the level has no layers");
    if (tree_count(layers) > MAX_LAYERS)
        return fail(error, "the level has over %d layers", MAX_LAYERS);
    if (!read_sizes(&ldtk, level, layers))
        return false;
    for (size_t i = 0; i < tree_count(layers); i++)
        if (!read_layer(&ldtk, tree_item(layers, i)))
            return false;
    return tile_map_sort_tiles(map, error);
}
