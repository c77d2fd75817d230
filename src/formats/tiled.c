#include "formats/tiled.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "formats/json_tree.h"
#include "formats/tiled_data.h"
#include "formats/tiled_json.h"
#include "formats/tiled_shape.h"
#include "formats/xml_tree.h"
#include "grid/boxes.h"

enum {
    MAX_LINKS = 1024,       /* Tilesets and templates. Lists this short are simply searched. */
    MAX_VERTICES = 1 << 24, /* A template's polygon is repeated for each object that uses it. */
};

/* A tileset or a template. */
struct link {
    const char *name;           /* Of its file; or empty. */
    const struct element *root; /* NULL if that is not there. */
    uint32_t first_id;          /* Of a tileset; 0 for a template. */
    struct tag *tags;           /* Of a template's object... */
    uint32_t tile_id;           /* ...and its tile, as the map numbers it. */
};

struct tiled {
    const struct source *source;
    struct tile_map *map;
    struct position tile_size;
    bool is_isometric;
    struct link *links; /* Room for MAX_LINKS. */
    size_t link_count, vertex_count;
    uint64_t linked_bytes;
    struct error *error;
};

static bool parse(struct bytes text, struct arena *arena, const struct element **root,
                  struct error *error)
{
    if (json_tree_first_character(text.data, text.size) != '<')
        return tiled_json_parse(text, arena, root, error);
    return xml_parse(text, arena, root, error);
}

// NOLINTBEGIN(misc-no-recursion): the parsers limit the depth of the tree.
static bool add_properties(struct tiled *tiled, const struct element *element, struct tag **tags)
{
    FOR_CHILDREN (property, element_child(element, "properties")) {
        const char *value = element_text(property, "value", property->text ? property->text : "");
        bool is_class = element_child(property, "properties") != NULL;
        if (!(is_class ? add_properties(tiled, property, tags)
                       : tile_map_add_tag(tiled->map, tags, element_text(property, "name", ""),
                                          value, tiled->error)))
            return false;
    }
    return true;
}

/* Its properties, and its class, which most versions of Tiled call its type. */
static bool add_tags(struct tiled *tiled, const struct element *element, struct tag **tags)
{
    bool has_type = element_is(element, "tile") || element_is(element, "object");
    const char *type = has_type ? element_text(element, "type", "") : "";
    return add_properties(tiled, element, tags) &&
           tile_map_add_tag(tiled->map, tags, element_text(element, "class", type), NULL,
                            tiled->error);
}

static bool add_object_tags(struct tiled *tiled, const struct element *object, struct tag **tags)
{
    return add_tags(tiled, object, tags) &&
           tile_map_add_tag(tiled->map, tags, element_text(object, "name", ""), NULL, tiled->error);
}

static bool parse_link(struct tiled *tiled, struct link *link, struct bytes bytes, const char *kind)
{
    tiled->linked_bytes += bytes.size;
    if (tiled->linked_bytes > tiled->source->max_bytes)
        return fail(tiled->error, "the tilesets and templates together are too large");
    if (!parse(bytes, &tiled->map->arena, &link->root, tiled->error))
        return false;
    return element_is(link->root, kind) || fail(tiled->error, "this is not a Tiled %s", kind);
}

/* Maps are often passed on without these files. Whether that matters is decided with the walls. */
static bool load_link(struct tiled *tiled, struct link *link, const char *kind)
{
    struct named_file file;
    struct error *error = tiled->error;
    if (!named_file_open(&file, tiled->source, link->name, error)) {
        named_file_close(&file);
        tiled->map->lost_file = link->name;
        return !is_out_of_memory(error);
    }
    bool ok = parse_link(tiled, link, file.source.bytes, kind);
    if (!ok && !is_out_of_memory(error))
        error_add_context(error, file.path);
    named_file_close(&file);
    return ok;
}

static struct link *add_link(struct tiled *tiled, const char *name)
{
    if (tiled->link_count == MAX_LINKS) {
        error_set(tiled->error, "the map has over %d tilesets and templates", MAX_LINKS);
        return NULL;
    }
    tiled->links[tiled->link_count].name = name;
    return &tiled->links[tiled->link_count++];
}

static bool has_collision_shape(const struct element *tile)
{
    FOR_CHILDREN (object, element_child(tile, "objectgroup"))
        if (element_is(object, "object") && !element_child(object, "point"))
            return true;
    return false;
}

static bool read_tileset(struct tiled *tiled, const struct element *tileset)
{
    int first, id;
    struct link *link = add_link(tiled, element_text(tileset, "source", ""));
    if (!link || !whole_number(element_number(tileset, "firstgid", 1), 1, "a tileset's firstgid",
                               &first, tiled->error))
        return false;
    link->first_id = (uint32_t)first;
    if (!*link->name)
        link->root = tileset;
    else if (!load_link(tiled, link, "tileset"))
        return false;
    FOR_CHILDREN (element, link->root) {
        if (!element_is(element, "tile"))
            continue;
        if (!whole_number(element_number(element, "id", NAN), 0, "a tile's id", &id, tiled->error))
            return false;
        struct map_tile tile = {(uint32_t)(first + id), NULL, has_collision_shape(element)};
        if (!add_tags(tiled, element, &tile.tags) ||
            !tile_map_add_tile(tiled->map, tile, tiled->error))
            return false;
    }
    return true;
}

static const struct link *tileset_of(const struct tiled *tiled, uint32_t id)
{
    const struct link *best = NULL;
    for (const struct link *link = tiled->links; link < tiled->links + tiled->link_count; link++)
        if (link->first_id > 0 && link->first_id <= id &&
            (!best || link->first_id > best->first_id))
            best = link;
    return best;
}

/* A template numbers the tiles of its one tileset from 1. Gives 0 if the map lacks that tileset. */
static uint32_t template_tile(const struct tiled *tiled, const struct element *root, uint32_t gid)
{
    const char *name = element_text(element_child(root, "tileset"), "source", "");
    for (const struct link *link = tiled->links; link < tiled->links + tiled->link_count; link++)
        if (link->first_id > 0 &&
            strcmp(link->name + folder_length(link->name), name + folder_length(name)) == 0)
            return link->first_id + (gid & TILE_ID_MASK) - 1;
    return 0;
}

static const struct link *find_template(struct tiled *tiled, const char *name)
{
    for (size_t i = 0; i < tiled->link_count; i++)
        if (tiled->links[i].first_id == 0 && strcmp(tiled->links[i].name, name) == 0)
            return &tiled->links[i];
    struct link *link = add_link(tiled, name);
    if (!link || (*name && !load_link(tiled, link, "template")))
        return NULL;
    const struct element *model = element_child(link->root, "object");
    uint32_t gid;
    if (!tiled_gid(model, &gid, tiled->error) || !add_object_tags(tiled, model, &link->tags))
        return NULL;
    link->tile_id = gid ? template_tile(tiled, link->root, gid) : 0;
    return link;
}

static bool read_object(struct tiled *tiled, struct map_layer *layer, const struct element *element,
                        struct position offset)
{
    uint32_t gid;
    const struct link *template = find_template(tiled, element_text(element, "template", ""));
    if (!template || !tiled_gid(element, &gid, tiled->error))
        return false;
    struct map_object object = {.tags = template->tags,
                                .tile_id = gid ? gid & TILE_ID_MASK : template->tile_id};
    const struct link *tileset = tileset_of(tiled, object.tile_id);
    const struct element *model = element_child(template->root, "object");
    struct tiled_object shape = {.own = element,
                                 .model = model,
                                 .tile_size = tiled->tile_size,
                                 .offset = offset,
                                 .is_isometric = tiled->is_isometric,
                                 .is_tile = gid || element_text(model, "gid", NULL),
                                 .alignment = element_text(tileset ? tileset->root : NULL,
                                                           "objectalignment", "unspecified")};
    if (element_child(element, "text") || element_child(model, "text"))
        return true;
    if (!add_object_tags(tiled, element, &object.tags) ||
        !tiled_shape_read(&shape, &tiled->map->arena, &object, tiled->error))
        return false;
    tiled->vertex_count += object.vertex_count;
    if (tiled->vertex_count > MAX_VERTICES)
        return fail(tiled->error, "the objects have over %d corners", MAX_VERTICES);
    return tile_map_add_object(tiled->map, layer, object, tiled->error);
}

/* `area` has the size, and `holder` the tiles. */
static bool read_block(struct tiled *tiled, struct tile_block block, const struct element *area,
                       const struct element *data, const struct element *holder)
{
    struct error *error = tiled->error;
    if (!whole_number(element_number(area, "width", tiled->map->width), 0, "the width",
                      &block.width, error) ||
        !whole_number(element_number(area, "height", tiled->map->height), 0, "the height",
                      &block.height, error))
        return false;
    if (block.width == 0 || block.height == 0)
        return true;
    block.corner.x += element_number(area, "x", 0);
    block.corner.y += element_number(area, "y", 0);
    size_t count = (size_t)block.width * (size_t)block.height;
    if (!tiled_data_check_size(holder, count, error))
        return false;
    uint32_t *ids = tile_map_add_block(tiled->map, block, tiled->source->hints->max_cells, error);
    return ids && tiled_data_read(data, holder, ids, count, error);
}

static bool read_tiles(struct tiled *tiled, const struct map_layer *layer,
                       const struct element *element, struct position offset, bool is_infinite)
{
    const struct element *data = element_child(element, "data");
    struct tile_block block = {
        .layer = layer,
        .corner = {round(offset.x / tiled->tile_size.x), round(offset.y / tiled->tile_size.y)},
        .scale = 1};
    if (!data)
        return fail(tiled->error, "there is no data");
    bool is_blank = !data->text || !data->text[strspn(data->text, " \t\r\n")];
    if (!element_child(data, "chunk") && !(is_infinite && is_blank && !data->first))
        return read_block(tiled, block, element, data, data);
    FOR_CHILDREN (chunk, data)
        if (!read_block(tiled, block, chunk, data, chunk))
            return false;
    return true;
}

/* What a layer inherits from the groups round it. */
struct nesting {
    const struct map_layer *group;
    struct position offset;
    bool is_infinite;
};

static bool read_layers(struct tiled *tiled, const struct element *parent, struct nesting nesting);

static bool read_layer(struct tiled *tiled, const struct element *element, struct nesting nesting)
{
    const char *name = element_text(element, "name", "");
    struct map_layer *layer = tile_map_add_layer(tiled->map, name, tiled->error);
    if (!layer || !add_tags(tiled, element, &layer->tags))
        return false;
    layer->group = nesting.group;
    /* On an isometric map, an offset lifts a layer and does not move it over the ground. */
    if (!tiled->is_isometric) {
        nesting.offset.x += element_number(element, "offsetx", 0);
        nesting.offset.y += element_number(element, "offsety", 0);
    }
    nesting.group = layer;
    if (element_is(element, "group"))
        return read_layers(tiled, element, nesting);
    bool ok = !element_is(element, "layer") ||
              read_tiles(tiled, layer, element, nesting.offset, nesting.is_infinite);
    FOR_CHILDREN (object, element)
        ok = ok &&
             (!element_is(object, "object") || read_object(tiled, layer, object, nesting.offset));
    if (!ok && !is_out_of_memory(tiled->error)) {
        struct error cause = *tiled->error;
        error_set(tiled->error, "in the layer '%.40s': %.500s", name, cause.message);
    }
    return ok;
}

static bool read_layers(struct tiled *tiled, const struct element *parent, struct nesting nesting)
{
    FOR_CHILDREN (child, parent) {
        bool is_layer = element_is(child, "layer") || element_is(child, "objectgroup") ||
                        element_is(child, "group");
        if (is_layer && !read_layer(tiled, child, nesting))
            return false;
    }
    return true;
}
// NOLINTEND(misc-no-recursion)

/* An infinite map ends where its tiles do. It keeps Tiled's positions unless some are negative. */
static bool fit_to_tiles(struct tile_map *map, struct error *error)
{
    struct point min = {INT_MAX, INT_MAX}, max = {INT_MIN, INT_MIN};
    for (size_t i = 0; i < map->block_count; i++) {
        const struct tile_block *block = &map->blocks[i];
        struct point corner = {(int)block->corner.x, (int)block->corner.y};
        const uint32_t *id = block->ids;
        for (int y = corner.y; y < corner.y + block->height; y++) {
            for (int x = corner.x; x < corner.x + block->width; x++) {
                if (*id++ == 0)
                    continue;
                min = (struct point){min_int(min.x, x), min_int(min.y, y)};
                max = (struct point){max_int(max.x, x), max_int(max.y, y)};
            }
        }
    }
    if (min.x > max.x)
        return fail(error, "the infinite map has no tiles");
    map->origin = (struct point){min_int(min.x, 0), min_int(min.y, 0)};
    map->width = max.x + 1 - map->origin.x;
    map->height = max.y + 1 - map->origin.y;
    map->extent =
        box_between(min.x - map->origin.x, min.y - map->origin.y, map->width, map->height);
    return true;
}

static bool check_kind(const struct element *root, struct error *error)
{
    if (element_is(root, "tileset") || element_is(root, "template"))
        return fail(error, "this is a Tiled %s, and no map; give the map that uses it", root->name);
    if (element_is(root, "map") && !element_text(root, "tilewidth", NULL))
        return fail(error, "this is not a Tiled map: it has no tilewidth");
    if (!element_is(root, "map"))
        return fail(error, "this XML is not a Tiled map: its root is <%.40s>", root->name);
    const char *orientation = element_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") == 0 || strcmp(orientation, "isometric") == 0 ||
        strcmp(orientation, "oblique") == 0)
        return true;
    return fail(error,
                "cannot read a %.20s Tiled map, whose tiles have other neighbours than squares "
                "have; give an orthogonal or isometric one",
                orientation);
}

static bool read_sizes(struct tiled *tiled, const struct element *root, bool is_infinite)
{
    struct tile_map *map = tiled->map;
    struct error *error = tiled->error;
    int min = !is_infinite, across, down;
    if (!whole_number(element_number(root, "width", 0), min, "the width", &map->width, error) ||
        !whole_number(element_number(root, "height", 0), min, "the height", &map->height, error) ||
        !whole_number(element_number(root, "tilewidth", 0), 1, "tilewidth", &across, error) ||
        !whole_number(element_number(root, "tileheight", 0), 1, "tileheight", &down, error))
        return false;
    tiled->is_isometric = strcmp(element_text(root, "orientation", ""), "isometric") == 0;
    tiled->tile_size = (struct position){tiled->is_isometric ? down : across, down};
    map->extent = (struct rectangle){0, 0, map->width, map->height};
    return is_infinite || check_map_size((uint64_t)map->width, (uint64_t)map->height,
                                         tiled->source->hints->max_cells, error);
}

bool tiled_read(const struct source *source, struct tile_map *map, struct error *error)
{
    struct tiled tiled = {.source = source, .map = map, .error = error};
    const struct element *root;
    if (!parse(source->bytes, &map->arena, &root, error) || !check_kind(root, error))
        return false;
    const char *infinite = element_text(root, "infinite", "0");
    struct nesting top = {.is_infinite = *infinite == '1' || *infinite == 't'};
    tiled.links = arena_allocate(&map->arena, MAX_LINKS, sizeof *tiled.links, error);
    if (!tiled.links || !read_sizes(&tiled, root, top.is_infinite))
        return false;
    FOR_CHILDREN (child, root)
        if (element_is(child, "tileset") && !read_tileset(&tiled, child))
            return false;
    tile_map_sort_tiles(map);
    return read_layers(&tiled, root, top) && (!top.is_infinite || fit_to_tiles(map, error));
}
