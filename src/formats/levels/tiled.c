#include "formats/levels/tiled.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/element.h"
#include "base/json_tree.h"
#include "base/path.h"
#include "formats/levels/tiled_data.h"
#include "formats/levels/tiled_json.h"
#include "formats/levels/tiled_shape.h"
#include "grid/sets/boxes.h"

enum {
    MAX_LINK_DEPTH = 2, /* A map names a template, and that a tileset. */
    CACHE_SIZE = 256,   /* More than the different tiles of a usual chunk. */
    MAX_LINKS = 1024,   /* Tilesets and templates. Lists this short are simply searched. */
};

/* A tileset or a template. */
struct link {
    const char *name;           /* Of its file; or empty. */
    const struct element *root; /* NULL if that is not there. */
    uint32_t first_id;          /* Of a tileset; 0 for a template. */
    const struct tag *tags;     /* Of a template's object... */
    uint32_t gid;               /* ...and its tile, as the map numbers it. */
};

struct tiled {
    const struct source *source;
    struct tile_map *map;
    struct tiled_grid grid;
    struct link *links; /* Room for MAX_LINKS. */
    size_t link_count;
    struct rectangle used; /* The box round the tiles so far. */
    uint64_t linked_bytes;
    struct error *error;
};

static bool parse(struct bytes text, struct arena *arena, const struct element **root,
                  struct error *error)
{
    if (json_first_character(text) != '<')
        return tiled_json_parse(text, arena, root, error);
    return xml_parse(text, arena, root, error);
}

// NOLINTBEGIN(misc-no-recursion): the parsers limit the depth of the tree.
static bool add_properties(struct tiled *tiled, const struct element *element,
                           const struct tag **tags)
{
    FOR_CHILDREN (property, element_child(element, "properties")) {
        const char *value = element_text(property, "value", property->text ? property->text : "");
        bool is_class = element_child(property, "properties") != NULL;
        if (!(is_class ? add_properties(tiled, property, tags)
                       : tags_add(&tiled->map->arena, tags, TAG_PROPERTY,
                                  element_text(property, "name", ""), value, tiled->error)))
            return false;
    }
    return true;
}

/* Its properties, and its class, which most versions of Tiled call its type. */
static bool add_tags(struct tiled *tiled, const struct element *element, const struct tag **tags)
{
    bool has_type = element_is(element, "tile") || element_is(element, "object");
    const char *type = has_type ? element_text(element, "type", "") : "";
    return add_properties(tiled, element, tags) &&
           tags_add(&tiled->map->arena, tags, TAG_CLASS, element_text(element, "class", type), NULL,
                    tiled->error);
}

static bool add_object_tags(struct tiled *tiled, const struct element *object,
                            const struct tag **tags)
{
    return add_tags(tiled, object, tags) &&
           tags_add(&tiled->map->arena, tags, TAG_NAME, element_text(object, "name", ""), NULL,
                    tiled->error);
}

/* Maps are often passed on without these files. Whether that matters is decided with the walls. */
static bool load_link(struct tiled *tiled, struct link *link, const char *kind)
{
    struct named_file file;
    struct error *error = tiled->error;
    *error = (struct error){""};
    if (!named_file_open(&file, tiled->source, link->name, error)) {
        named_file_close(&file);
        tiled->map->lost_file = link->name;
        return !is_out_of_memory(error);
    }
    tiled->linked_bytes += file.source.bytes.size;
    bool ok = tiled->linked_bytes <= tiled->source->max_bytes ||
              fail(error, "the tilesets and templates together are too large");
    if (ok && !(parse(file.source.bytes, &tiled->map->arena, &link->root, error) &&
                element_is(link->root, kind)))
        ok = named_file_refuse(&file, kind, error);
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

/* A shape may be a point, or say that it is only a sensor. Neither blocks. */
static bool read_shapes(struct tiled *tiled, const struct element *element, struct map_tile *tile)
{
    FOR_CHILDREN (object, element_child(element, "objectgroup")) {
        const struct tag *tags = NULL;
        if (!element_is(object, "object") || element_child(object, "point"))
            continue;
        if (!add_object_tags(tiled, object, &tags))
            return false;
        if (tags_meaning(tags) <= MEANS_SOLID &&
            !tiled_add_shape(object, &tiled->map->arena, &tile->shapes, tiled->error))
            return false;
    }
    return true;
}

/* In a collection of images each tile has its own size, and may be a part of its image. */
static struct position own_size(const struct element *tile)
{
    const struct element *image = element_child(tile, "image");
    double width = element_number(image, "width", element_number(tile, "imagewidth", 0));
    double height = element_number(image, "height", element_number(tile, "imageheight", 0));
    return (struct position){element_number(tile, "width", width),
                             element_number(tile, "height", height)};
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
        struct map_tile tile = {.id = (uint32_t)(first + id), .size = own_size(element)};
        if (!add_tags(tiled, element, &tile.tags) || !read_shapes(tiled, element, &tile) ||
            !tile_map_add_tile(tiled->map, tile, tiled->error))
            return false;
    }
    return true;
}

static struct sprite sprite_of(const struct tiled *tiled, uint32_t gid)
{
    uint32_t id = gid & TILE_ID_MASK;
    const struct link *best = NULL;
    for (const struct link *link = tiled->links; link < tiled->links + tiled->link_count; link++) {
        bool holds_id = link->first_id > 0 && link->first_id <= id;
        if (holds_id && (!best || link->first_id > best->first_id))
            best = link;
    }
    return (struct sprite){
        best ? best->root : NULL, tile_map_tile(tiled->map, id), gid, {0, 0}, false};
}

/* A template numbers the tiles of its one tileset from 1. Gives 0 if the map lacks that tileset. */
static uint32_t template_tile(const struct tiled *tiled, const struct element *root, uint32_t gid)
{
    const char *name = element_text(element_child(root, "tileset"), "source", "");
    for (const struct link *link = tiled->links; link < tiled->links + tiled->link_count; link++)
        if (link->first_id > 0 &&
            strcmp(link->name + folder_length(link->name), name + folder_length(name)) == 0)
            return link->first_id + gid - 1;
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
    link->gid = gid ? template_tile(tiled, link->root, gid) : 0;
    return link;
}

static double inherited_number(const struct element *own, const struct element *model,
                               const char *name)
{
    return element_number(own, name, element_number(model, name, 0));
}

/* An object's tags replace those of its template, and both those of its tile. */
static bool read_object_tags(struct tiled *tiled, const struct element *element,
                             const struct link *template, struct map_object *object)
{
    struct arena *arena = &tiled->map->arena;
    const struct tag *own = NULL;
    object->tags = template->tags;
    object->tile_tags = tile_map_tile(tiled->map, object->tile_id)->tags;
    return add_object_tags(tiled, element, &own) &&
           tags_drop_replaced(arena, &object->tags, own, tiled->error) &&
           add_object_tags(tiled, element, &object->tags) &&
           tags_drop_replaced(arena, &object->tile_tags, object->tags, tiled->error);
}

static bool read_object(struct tiled *tiled, struct map_layer *layer, const struct element *element,
                        struct position offset)
{
    uint32_t gid;
    const struct link *template = find_template(tiled, element_text(element, "template", ""));
    if (!template || !tiled_gid(element, &gid, tiled->error))
        return false;
    const struct element *model = element_child(template->root, "object");
    if (element_inherited(element, model, "text"))
        return true;

    struct sprite sprite = sprite_of(tiled, gid ? gid : template->gid);
    struct map_object object = {.layer = layer, .tile_id = sprite.gid & TILE_ID_MASK};
    struct placement placement = {{inherited_number(element, model, "x") + offset.x,
                                   inherited_number(element, model, "y") + offset.y},
                                  inherited_number(element, model, "rotation")};
    struct arena *arena = &tiled->map->arena;
    bool ok = read_object_tags(tiled, element, template, &object);
    if (gid || element_text(model, "gid", NULL)) {
        sprite.size = (struct position){inherited_number(element, model, "width"),
                                        inherited_number(element, model, "height")};
        ok = ok &&
             tiled_place_sprite(&tiled->grid, placement, &sprite, arena, &object, tiled->error);
    } else if (ok && (ok = tiled_outline(element, model, arena, &object.outline, tiled->error))) {
        tiled_place_outline(&tiled->grid, placement, &object.outline);
    }
    layer->object_count++;
    return ok && tile_map_add_object(tiled->map, object, tiled->error);
}

static bool add_large_tile(struct tiled *tiled, const struct map_layer *layer, struct point cell,
                           const struct sprite *sprite)
{
    struct position size = tiled->grid.tile_size;
    struct placement placement = {.at = {cell.x * size.x, (cell.y + 1) * size.y}};
    struct map_object object = {.layer = layer,
                                .tile_id = sprite->gid & TILE_ID_MASK,
                                .tile_tags = sprite->tile->tags,
                                .has_place = true,
                                .place = {cell.x + 0.5, cell.y + 0.5}};
    return tiled_place_sprite(&tiled->grid, placement, sprite, &tiled->map->arena, &object,
                              tiled->error) &&
           tile_map_add_object(tiled->map, object, tiled->error);
}

/* Turns a block's gids into ids. A tile that reaches beyond its cell becomes an object. */
static bool place_tiles(struct tiled *tiled, struct tile_block block, uint32_t *gids)
{
    uint32_t known_to_fit[CACHE_SIZE] = {0};
    for (int y = 0; y < block.height; y++) {
        for (int x = 0; x < block.width; x++, gids++) {
            struct point cell = {(int)block.corner.x + x, (int)block.corner.y + y};
            uint32_t gid = *gids;
            *gids &= TILE_ID_MASK;
            if (*gids == 0)
                continue;
            if (!rectangle_holds(tiled->used, cell))
                tiled->used = box_union(tiled->used, box_around(cell, 0));
            if (known_to_fit[gid % CACHE_SIZE] == gid)
                continue;
            struct sprite sprite = sprite_of(tiled, gid);
            sprite.is_in_layer = true;
            if (!tiled_sprite_overhangs(&tiled->grid, &sprite))
                known_to_fit[gid % CACHE_SIZE] = gid;
            else if (add_large_tile(tiled, block.layer, cell, &sprite))
                *gids = 0;
            else
                return false;
        }
    }
    return true;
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
    return ids && tiled_data_read(data, holder, ids, count, error) &&
           place_tiles(tiled, block, ids);
}

static bool read_tiles(struct tiled *tiled, const struct map_layer *layer,
                       const struct element *element, struct position offset, bool is_infinite)
{
    const struct element *data = element_child(element, "data");
    struct tile_block block = {.layer = layer,
                               .corner = {round(offset.x / tiled->grid.tile_size.x),
                                          round(offset.y / tiled->grid.tile_size.y)},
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
    if (!tiled->grid.is_isometric) {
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
static bool fit_to_tiles(struct tile_map *map, struct rectangle used, struct error *error)
{
    if (used.width == 0)
        return fail(error, "the infinite map has no tiles");
    map->origin = (struct point){min_int(used.x, 0), min_int(used.y, 0)};
    map->width = box_right(used) - map->origin.x;
    map->height = box_bottom(used) - map->origin.y;
    map->extent =
        box_between(used.x - map->origin.x, used.y - map->origin.y, map->width, map->height);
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
    tiled->grid.is_isometric = strcmp(element_text(root, "orientation", ""), "isometric") == 0;
    tiled->grid.tile_size = (struct position){across, down};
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
    return tile_map_sort_tiles(map, error) && read_layers(&tiled, root, top) &&
           (!top.is_infinite || fit_to_tiles(map, tiled.used, error));
}

// NOLINTBEGIN(misc-no-recursion): the parsers limit the depth of a tree, and `depth` that of files.
struct file_lister {
    struct file_set opened;
    int depth;
    struct error *error;
};

static bool list_in_file(struct file_lister *lister, const struct source *source);

static bool list_linked(struct file_lister *lister, const struct source *source, const char *name)
{
    struct named_file file = {0};
    struct error *error = lister->error;
    bool is_new;
    bool ok = named_file_protect(source, name, error) &&
              named_file_is_new(source, name, &lister->opened, &is_new, error);
    if (ok && is_new && lister->depth < MAX_LINK_DEPTH) {
        lister->depth++;
        ok = named_file_open(&file, source, name, error) ? list_in_file(lister, &file.source)
                                                         : !is_out_of_memory(error);
        lister->depth--;
    }
    named_file_close(&file);
    return ok;
}

static bool list_in_element(struct file_lister *lister, const struct source *source,
                            const struct element *element)
{
    bool is_file_property =
        element_is(element, "property") && strcmp(element_text(element, "type", ""), "file") == 0;
    const char *other = element_text(element, "source", element_text(element, "image", NULL));
    const char *link = element_text(element, "template", NULL);
    if (is_file_property)
        other = element_text(element, "value", NULL);
    if (element_is(element, "tileset"))
        link = element_text(element, "source", NULL);
    bool ok = (!other || named_file_protect(source, other, lister->error)) &&
              (!link || list_linked(lister, source, link));
    FOR_CHILDREN (child, element)
        ok = ok && list_in_element(lister, source, child);
    return ok;
}

static bool list_in_file(struct file_lister *lister, const struct source *source)
{
    struct arena arena = {0};
    const struct element *root;
    bool ok = parse(source->bytes, &arena, &root, lister->error)
                  ? list_in_element(lister, source, root)
                  : !is_out_of_memory(lister->error);
    arena_destroy(&arena);
    return ok;
}
// NOLINTEND(misc-no-recursion)

bool tiled_list_files(const struct source *source, struct error *error)
{
    struct file_lister lister = {.opened = EMPTY_FILE_SET, .error = error};
    bool ok = list_in_file(&lister, source);
    file_set_destroy(&lister.opened);
    return ok;
}
