/* An object becomes an element, its plain values attributes, and its lists children. The rest of
 * this file is the exceptions to that. */
#include "formats/levels/tiled_json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/json_tree.h"

enum { NUMBER_SIZE = 32, ID_TEXT_SIZE = sizeof "4294967295" };

struct converter {
    struct arena *arena;
    struct error *error;
};

static bool is(const char *a, const char *b)
{
    return a && strcmp(a, b) == 0;
}

static struct element *add(const struct converter *to, struct element *parent, const char *name)
{
    return element_add(to->arena, parent, name, to->error);
}

/* Ignores what is not a plain value. */
static bool set(const struct converter *to, struct element *element, const char *name,
                const struct tree *value)
{
    char buffer[TREE_TEXT_SIZE];
    const char *text = tree_text(value, buffer);
    return !text || element_set(to->arena, element, name, text, to->error);
}

// NOLINTBEGIN(misc-no-recursion): the parsers limit the depth of the tree.
static bool add_properties(const struct converter *to, struct element *parent,
                           const struct tree *properties);

static bool add_property(const struct converter *to, struct element *list, const char *name,
                         const struct tree *value)
{
    struct element *property = add(to, list, "property");
    if (!property || !element_set(to->arena, property, "name", name ? name : "", to->error) ||
        !set(to, property, "value", value))
        return false;
    return tree_kind(value) != TREE_OBJECT || add_properties(to, property, value);
}

/* They are a list since Tiled 1.2, and were an object before. */
static bool add_properties(const struct converter *to, struct element *parent,
                           const struct tree *properties)
{
    struct element *list = add(to, parent, "properties");
    bool ok = list != NULL;
    for (size_t i = 0; ok && i < tree_count(properties); i++) {
        const struct tree *item = tree_item(properties, i);
        ok = add_property(to, list, tree_string(tree_get(item, "name")), tree_get(item, "value")) &&
             set(to, list->last, "type", tree_get(item, "type"));
    }
    for (struct tree_member member = {0}; ok && tree_next_member(properties, &member);)
        ok = add_property(to, list, member.key, member.value);
    return ok;
}

static char *put_id(char *at, uint32_t id)
{
    char digits[ID_TEXT_SIZE];
    int count = 0;
    do
        digits[count++] = (char)('0' + id % 10);
    while ((id /= 10) > 0);
    while (count > 0)
        *at++ = digits[--count];
    *at++ = ',';
    return at;
}

static bool set_tiles(const struct converter *to, struct element *holder, const struct tree *data)
{
    const char *base64 = tree_string(data);
    size_t count = tree_count(data);
    char *at = base64 ? arena_copy(to->arena, base64, strlen(base64), to->error)
                      : arena_allocate(to->arena, count + 1, ID_TEXT_SIZE, to->error);
    holder->text = at;
    for (size_t i = 0; at && i < count; i++) {
        double id = tree_number(tree_item(data, i), -1);
        if (id < 0 || id > UINT32_MAX || id != floor(id))
            return fail(to->error, "a layer's data has something that is not the number of a tile");
        at = put_id(at, (uint32_t)id);
    }
    return at != NULL;
}

static bool add_points(const struct converter *to, struct element *object, const char *shape,
                       const struct tree *points)
{
    struct element *element = add(to, object, shape);
    size_t count = tree_count(points);
    char *text = element ? allocate(count + 1, (size_t)2 * NUMBER_SIZE, to->error) : NULL;
    char *at = text;
    for (size_t i = 0; text && i < count; i++) {
        const struct tree *point = tree_item(points, i);
        at += sprintf(at, "%.15g,%.15g ", tree_number(tree_get(point, "x"), NAN),
                      tree_number(tree_get(point, "y"), NAN));
    }
    bool ok = text && element_set(to->arena, element, "points", text, to->error);
    free(text);
    return ok;
}

static bool fill(const struct converter *to, struct element *element, const struct tree *object);

static bool add_list(const struct converter *to, struct element *parent, const char *name,
                     const struct tree *list)
{
    for (size_t i = 0; i < tree_count(list); i++)
        if (!fill(to, add(to, parent, name), tree_item(list, i)))
            return false;
    return true;
}

static bool add_data(const struct converter *to, struct element *element, const struct tree *layer)
{
    struct element *data = add(to, element, "data");
    const struct tree *tiles = tree_get(layer, "data");
    if (!data || !element_set(to->arena, data, "encoding", "csv", to->error) ||
        !set(to, data, "encoding", tree_get(layer, "encoding")) ||
        !set(to, data, "compression", tree_get(layer, "compression")))
        return false;
    if (tiles)
        return set_tiles(to, data, tiles);
    return add_list(to, data, "chunk", tree_get(layer, "chunks"));
}

static bool add_layers(const struct converter *to, struct element *parent, const struct tree *list)
{
    for (size_t i = 0; i < tree_count(list); i++) {
        const struct tree *layer = tree_item(list, i);
        const char *type = tree_string(tree_get(layer, "type"));
        bool has_tiles = !type || is(type, "tilelayer");
        if (!has_tiles && !is(type, "objectgroup") && !is(type, "group") && !is(type, "imagelayer"))
            return fail(to->error, "Tiled has no layers of the type '%.40s'", type);
        struct element *element = add(to, parent, has_tiles ? "layer" : type);
        if (!fill(to, element, layer) || (has_tiles && !add_data(to, element, layer)))
            return false;
    }
    return true;
}

/* Before Tiled 1.2, "tiles" and "tileproperties" were objects with the tiles' ids for keys. */
static bool add_keyed_tiles(const struct converter *to, struct element *tileset,
                            const struct tree *tiles, bool are_properties)
{
    for (struct tree_member member = {0}; tree_next_member(tiles, &member);) {
        struct element *tile = add(to, tileset, "tile");
        if (!tile || !element_set(to->arena, tile, "id", member.key, to->error))
            return false;
        if (!(are_properties ? add_properties : fill)(to, tile, member.value))
            return false;
    }
    return true;
}

static bool add_member(const struct converter *to, struct element *element, const char *key,
                       const struct tree *value)
{
    if (is(key, "properties"))
        return add_properties(to, element, value);
    if (is(key, "layers"))
        return add_layers(to, element, value);
    if (is(key, "tilesets") || is(key, "objects"))
        return add_list(to, element, is(key, "objects") ? "object" : "tileset", value);
    if (is(key, "tiles") && tree_kind(value) == TREE_LIST)
        return add_list(to, element, "tile", value);
    if (is(key, "tiles") || is(key, "tileproperties"))
        return add_keyed_tiles(to, element, value, !is(key, "tiles"));
    if (is(key, "polygon") || is(key, "polyline"))
        return add_points(to, element, key, value);
    if (is(key, "ellipse") || is(key, "capsule") || is(key, "point"))
        return !tree_is_true(value) || add(to, element, key);
    if (is(key, "data"))
        return !element_is(element, "chunk") || set_tiles(to, element, value);
    if (tree_kind(value) == TREE_OBJECT)
        return fill(to, add(to, element, key), value);
    return set(to, element, key, value);
}

/* Fails if `element` is NULL, which is how add() fails. */
static bool fill(const struct converter *to, struct element *element, const struct tree *object)
{
    bool ok = element != NULL;
    for (struct tree_member member = {0}; ok && tree_next_member(object, &member);)
        ok = add_member(to, element, member.key, member.value);
    return ok;
}
// NOLINTEND(misc-no-recursion)

bool tiled_json_parse(struct bytes text, struct arena *arena, const struct element **root,
                      struct error *error)
{
    struct converter to = {arena, error};
    struct tree *tree;
    if (!json_tree_parse(text, &tree, error))
        return false;
    const char *name = tree_get(tree, "object") ? "template" : "tileset";
    struct element *element = add(&to, NULL, tree_get(tree, "layers") ? "map" : name);
    bool ok = fill(&to, element, tree);
    json_tree_destroy(tree);
    *root = element;
    return ok;
}
