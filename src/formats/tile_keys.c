#include "formats/tile_keys.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LISTED_TILES = 6, /* A layer with more is a picture, and its numbers are of no help. */
    ENTRY_SIZE = 200, /* Fits a layer's name and that many tiles with theirs. */
    MAX_DIGITS = 10,
};

static bool is_text(struct bytes key, const char *text)
{
    return strlen(text) == key.size && strncasecmp((const char *)key.data, text, key.size) == 0;
}

/* Moves what comes before the first `separator` from `rest` to `front`, if there is one. */
static bool split_at(struct bytes *rest, char separator, struct bytes *front)
{
    const uint8_t *at = memchr(rest->data, separator, rest->size);
    if (!at)
        return false;
    *front = (struct bytes){rest->data, (size_t)(at - rest->data)};
    skip_bytes(rest, front->size + 1);
    return true;
}

static bool names_tags(struct bytes key, const struct tag *tags)
{
    struct bytes property = key, value = key;
    bool has_value = split_at(&value, '=', &property);
    for (const struct tag *tag = tags; tag; tag = tag->next) {
        const char *name = tag_as_name(tag);
        if (name && is_text(key, name))
            return true;
        if (!tag->value || !is_text(property, tag->name))
            continue;
        if (has_value ? is_text(value, tag->value) : value_is_true(tag->value))
            return true;
    }
    return false;
}

static bool names_layer(struct bytes key, const struct map_layer *layer)
{
    while (layer && !names_tags(key, layer->tags))
        layer = layer->group;
    return layer != NULL;
}

static bool read_number(struct bytes text, uint64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!isdigit(text.data[i]))
            return false;
        *number = *number * 10 + (uint64_t)(text.data[i] - '0');
    }
    return text.size > 0 && text.size <= MAX_DIGITS;
}

static bool names_number(struct bytes key, const struct map_item *item)
{
    struct bytes from = key;
    uint64_t first, last, number = item->id - item->layer->id_base;
    split_at(&key, '-', &from);
    if (item->id == 0 || !read_number(from, &first) || !read_number(key, &last))
        return false;
    return first <= number && number <= last;
}

static bool names_own_tags(struct bytes key, const struct map_item *item)
{
    return (item->object && names_tags(key, item->object->tags)) ||
           names_tags(key, item->tile_tags);
}

static bool names_item(struct tile_key *key, const struct map_item *item)
{
    const struct map_layer *layer = item->layer;
    struct bytes prefix, rest = key->text;
    bool has_prefix = split_at(&rest, ':', &prefix);
    if (layer != key->layer) {
        key->layer = layer;
        key->names_layer = !layer->is_decoration && names_layer(key->text, layer);
        key->has_layer_prefix = has_prefix && names_layer(prefix, layer);
    }
    if (key->names_layer || names_own_tags(key->text, item))
        return true;
    if (!layer->has_own_numbers && names_number(key->text, item))
        return true;
    if (has_prefix && names_own_tags(prefix, item) && names_own_tags(rest, item))
        return true;
    if (!key->has_layer_prefix)
        return false;
    return names_own_tags(rest, item) || (!layer->is_decoration && names_number(rest, item));
}

bool key_names_item(const struct map_item *item, void *key)
{
    struct tile_key *tile_key = key;
    bool matches = names_item(tile_key, item);
    tile_key->has_matched |= matches;
    return matches;
}

bool key_is_known(const struct tile_key *key, const struct tile_map *map)
{
    bool is_known = key->has_matched;
    for (const struct map_layer *layer = map->layers; layer && !is_known; layer = layer->next)
        is_known = names_tags(key->text, layer->tags);
    for (size_t i = 0; i < map->tile_count && !is_known; i++)
        is_known = names_tags(key->text, map->tiles[i].tags);
    return is_known;
}

/* Finds a layer's different tiles, in order. Stops at one more than LISTED_TILES. */
static int find_tiles(const struct tile_map *map, const struct map_layer *layer, uint32_t *ids)
{
    int count = 0;
    for (size_t i = 0; i < map->block_count; i++) {
        const struct tile_block *block = &map->blocks[i];
        size_t size = block->layer == layer ? (size_t)block->width * (size_t)block->height : 0;
        for (const uint32_t *id = block->ids; id < block->ids + size; id++) {
            int at = 0;
            while (at < count && ids[at] < *id)
                at++;
            if (*id == 0 || (at < count && ids[at] == *id))
                continue;
            if (count == LISTED_TILES)
                return count + 1;
            memmove(ids + at + 1, ids + at, (size_t)(count++ - at) * sizeof *ids);
            ids[at] = *id;
        }
    }
    return count;
}

static void describe_layer(const struct tile_map *map, const struct map_layer *layer,
                           char entry[ENTRY_SIZE])
{
    uint32_t ids[LISTED_TILES];
    int count = find_tiles(map, layer, ids);
    int used = sprintf(entry, "'%.30s'%s", layer->name, layer->object_count ? " (objects)" : "");
    if (count == 0 || count > LISTED_TILES)
        return;
    used += sprintf(entry + used, " (%s", layer->is_int_grid ? "values" : "tiles");
    for (int i = 0; i < count; i++) {
        const struct tag *tag = tile_map_tile(map, ids[i])->tags;
        used += sprintf(entry + used, "%s %u", i ? "," : "", (unsigned)(ids[i] - layer->id_base));
        if (tag && tag_as_name(tag))
            used += sprintf(entry + used, " %.10s", tag_as_name(tag));
    }
    sprintf(entry + used, ")");
}

void list_layers(const struct tile_map *map, char list[LAYER_LIST_SIZE])
{
    size_t used = 0;
    snprintf(list, LAYER_LIST_SIZE, "none");
    for (const struct map_layer *layer = map->layers; layer; layer = layer->next) {
        char entry[ENTRY_SIZE];
        if (layer->is_decoration)
            continue;
        describe_layer(map, layer, entry);
        bool fits = used + strlen(entry) + sizeof ", , ..." <= LAYER_LIST_SIZE;
        used += (size_t)snprintf(list + used, LAYER_LIST_SIZE - used, "%s%s", used ? ", " : "",
                                 fits ? entry : "...");
        if (!fits)
            return;
    }
}
