#include "formats/level_readers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/capture.h"
#include "base/json_tree.h"
#include "base/path.h"
#include "base/words.h"
#include "formats/tile_map.h"
#include "formats/tile_maze.h"
#include "formats/tiled.h"

/* The levels of the LDtk editor. Each IntGrid and each layer of tiles gets a range of ids of its
 * own. */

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

/* `definitions` is the project's "defs"; NULL for a level file that is read by itself. The map
 * borrows texts from both trees. The caller destroys it, also after a failure. */
static bool ldtk_read_level(const struct tree *level, const struct tree *definitions,
                            uint64_t max_cells, struct tile_map *map, struct error *error)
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

enum { MAX_ROOT_NAME = 64, MAX_LEVELS = 10000 };

/* Each level names the project's tiles again, so their sum is held to the size of the file. */
enum { FREE_NAMED_TILES = 1 << 18, BYTES_PER_NAMED_TILE = 8 };

struct open_level {
    const struct source *source;
    struct tile_map map;
    struct tree *project, *level_file; /* Of LDtk. */
    struct tree *own_project; /* Where `project` is only a level file: the real one, or NULL. */
    size_t named_tiles;       /* In all the levels so far. */
};

static bool holds(struct bytes file, const char *text)
{
    return skip_past(&file, text);
}

/* A text maze may begin with < too, so a bare root must be closed, or have a map's attributes. */
static bool is_xml(struct bytes file)
{
    skip_prefix(&file, "\xef\xbb\xbf");
    while (file.size > 0 && isspace(*file.data))
        skip_bytes(&file, 1);
    if (has_prefix(file, "<?xml") || has_prefix(file, "<!DOCTYPE") || has_prefix(file, "<map "))
        return true;
    if (has_prefix(file, "<!--"))
        return holds(file, "-->") && holds(file, "</");
    if (!skip_prefix(&file, "<"))
        return false;
    int length = 0;
    while (length < MAX_ROOT_NAME && (size_t)length < file.size && isalnum(file.data[length]))
        length++;
    char end_tag[MAX_ROOT_NAME + sizeof "</"];
    snprintf(end_tag, sizeof end_tag, "</%.*s", length, length ? (const char *)file.data : "");
    return length > 0 && holds(file, end_tag);
}

static bool is_tiled_lua(struct bytes file)
{
    return has_prefix(file, "return {") && holds(file, "tiledversion = ");
}

/* The keys are enough: a level with other text round it is then refused as JSON. */
static bool is_tiled_json(struct bytes file)
{
    if (is_tiled_lua(file))
        return true;
    return holds(file, "\"tilewidth\"") &&
           (holds(file, "\"layers\"") || holds(file, "\"tilecount\""));
}

static bool is_ldtk(struct bytes file)
{
    return holds(file, "\"layerInstances\"");
}

static struct open_level *create(void **state, const struct source *source, struct error *error)
{
    struct open_level *level = *state = allocate(1, sizeof *level, error);
    if (level)
        level->source = source;
    return level;
}

static bool open_tiled(void **state, const struct source *source, struct contents *contents,
                       struct error *error)
{
    (void)contents;
    if (is_tiled_lua(source->bytes))
        return fail(error, "cannot read Tiled's Lua export; give the map as TMX or JSON");
    struct open_level *level = create(state, source, error);
    return level && tiled_read(source, &level->map, error);
}

/* Levels lie in the project, or in its worlds. Counts them, and finds one if it is there. */
static size_t find_level(const struct tree *project, size_t index, const struct tree **level)
{
    const struct tree *worlds = tree_get(project, "worlds");
    size_t count = 0;
    *level = project;
    if (tree_get(project, "layerInstances"))
        return 1;
    for (size_t i = 0; i <= tree_count(worlds); i++) {
        const struct tree *levels = tree_get(i ? tree_item(worlds, i - 1) : project, "levels");
        if (index >= count && index - count < tree_count(levels))
            *level = tree_item(levels, index - count);
        count += tree_count(levels);
    }
    return count;
}

static const char *file_of_level(const struct tree *level)
{
    bool is_inside = tree_count(tree_get(level, "layerInstances")) > 0;
    return is_inside ? NULL : tree_string(tree_get(level, "externalRelPath"));
}

/* Each level has its own file. Many that share one would cost far more than their project. */
static bool check_level_files(const struct open_level *open, size_t count, struct error *error)
{
    struct file_set files = EMPTY_FILE_SET;
    bool ok = true, is_new = true;
    for (size_t i = 0; ok && is_new && i < count; i++) {
        const struct tree *level;
        find_level(open->project, i, &level);
        ok = !file_of_level(level) ||
             named_file_is_new(open->source, file_of_level(level), &files, &is_new, error);
    }
    file_set_destroy(&files);
    return ok && (is_new || fail(error, "two levels of the LDtk project name the same file"));
}

/* LDtk keeps the level files of NAME.ldtk in a folder NAME beside it. */
static bool load_own_project(struct open_level *open, struct error *error)
{
    struct named_file file = {0};
    char *folder = real_folder_of(open->source->path, error);
    char *name = folder ? new_string(error, "%.*s.ldtk", (int)strlen(folder) - 1, folder) : NULL;
    bool ok = name && named_file_open(&file, open->source, name, error) &&
              json_tree_parse(file.source.bytes, &open->own_project, error);
    named_file_close(&file);
    free(name);
    free(folder);
    return ok || !is_out_of_memory(error);
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of the tree.
static bool list_paths(const struct source *source, const struct tree *value, struct error *error)
{
    static const char *const KEYS[] = {"relPath",          "externalRelPath", "bgRelPath",
                                       "__tilesetRelPath", "__value",         NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < tree_count(value); i++)
        ok = list_paths(source, tree_item(value, i), error);
    for (struct tree_member member = {0}; ok && tree_next_member(value, &member);) {
        const char *name = tree_string(member.value);
        if (name && word_index(KEYS, member.key) >= 0)
            ok = named_file_protect(source, name, error);
        else
            ok = list_paths(source, member.value, error);
    }
    return ok;
}

static bool list_ldtk_files(const struct source *source, struct error *error)
{
    struct tree *project;
    if (!json_tree_parse(source->bytes, &project, error))
        return !is_out_of_memory(error);
    bool ok = list_paths(source, project, error);
    json_tree_destroy(project);
    return ok;
}

static bool open_ldtk(void **state, const struct source *source, struct contents *contents,
                      struct error *error)
{
    const struct tree *first;
    struct open_level *open = create(state, source, error);
    if (!open || !json_tree_parse(source->bytes, &open->project, error))
        return false;
    contents->pages = find_level(open->project, 0, &first);
    if (contents->pages == 0)
        return fail(error, "the LDtk project has no levels");
    if (contents->pages > MAX_LEVELS || tree_count(tree_get(open->project, "worlds")) > MAX_LEVELS)
        return fail(error, "the LDtk project has over %d levels or worlds", MAX_LEVELS);
    bool is_level_file = first == open->project && strcmp(source->path, "-") != 0;
    return is_level_file ? load_own_project(open, error)
                         : check_level_files(open, contents->pages, error);
}

static bool load_level_file(struct open_level *open, const char *name, struct error *error)
{
    struct named_file file;
    bool is_there = named_file_open(&file, open->source, name, error);
    bool ok = is_there && json_tree_parse(file.source.bytes, &open->level_file, error);
    if (is_there && !ok)
        named_file_refuse(&file, "LDtk level", error);
    named_file_close(&file);
    return ok;
}

static void drop_level(struct open_level *open)
{
    tile_map_destroy(&open->map);
    json_tree_destroy(open->level_file);
    open->level_file = NULL;
}

static bool open_ldtk_level(void *state, size_t page, struct contents *contents,
                            struct error *error)
{
    struct open_level *open = state;
    const struct tree *level;
    (void)contents;
    drop_level(open);
    find_level(open->project, page, &level);
    const char *name = file_of_level(level);
    if (name && !load_level_file(open, name, error))
        return false;
    if (open->named_tiles > FREE_NAMED_TILES + open->source->bytes.size / BYTES_PER_NAMED_TILE)
        return fail(error, "the project has too many named tiles and values for so many levels; "
                           "choose one with --page");
    const struct tree *definitions =
        tree_get(open->own_project ? open->own_project : open->project, "defs");
    bool ok = ldtk_read_level(name ? open->level_file : level, definitions,
                              open->source->hints->max_cells, &open->map, error);
    open->named_tiles += open->map.tile_count;
    return ok;
}

static const char *name_ldtk_level(const void *state, size_t page)
{
    const struct tree *level;
    find_level(((const struct open_level *)state)->project, page, &level);
    return tree_string(tree_get(level, "identifier"));
}

static bool read_level(void *state, size_t index, struct reading *reading, struct error *error)
{
    const struct open_level *open = state;
    (void)index;
    return tile_maze_make(&open->map, open->source->hints, &reading->source, &reading->notes,
                          error);
}

static void close_level(void *state)
{
    struct open_level *open = state;
    if (!open)
        return;
    drop_level(open);
    json_tree_destroy(open->project);
    json_tree_destroy(open->own_project);
    free(open);
}

const struct reader TMX_READER = {.recognises = is_xml,
                                  .list_files = tiled_list_files,
                                  .open = open_tiled,
                                  .read = read_level,
                                  .close = close_level};

const struct reader TILED_JSON_READER = {.recognises = is_tiled_json,
                                         .list_files = tiled_list_files,
                                         .open = open_tiled,
                                         .read = read_level,
                                         .close = close_level};

const struct reader LDTK_READER = {.recognises = is_ldtk,
                                   .list_files = list_ldtk_files,
                                   .open = open_ldtk,
                                   .open_page = open_ldtk_level,
                                   .page_name = name_ldtk_level,
                                   .read = read_level,
                                   .close = close_level};
