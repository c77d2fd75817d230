#include "formats/levels/tile_keys.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The cells that the tiles and objects of a level cover. A shape covers the cells whose centres it
 * holds. It is scanned along the centre lines of the rows and then of the columns. Where it crosses
 * one between two centres, it covers the cell there, so that no step passes through a thin wall. */

enum {
    CACHE_SIZE = 1024,  /* More than the different tiles of a usual layer. */
    MAX_WORK = 1 << 28, /* Edges tested and words of cells filled: about a second. */
    CELLS_PER_WORD = 64,
};

struct painter {
    struct cover *cover;
    const struct tile_map *map;
    double *crossings;
    size_t capacity;
    uint64_t work;
};

struct answer {
    const struct map_layer *layer;
    uint32_t id;
    bool passes;
};

struct span {
    int first, count;
};

struct map_item item_of_object(const struct map_object *object)
{
    return (struct map_item){object->layer, object->tile_id, object->tile_tags,
                             object->shapes != NULL, object};
}

static struct position on_maze(const struct tile_map *map, struct position at)
{
    return (struct position){at.x - map->origin.x, at.y - map->origin.y};
}

void outline_bounds(const struct tile_map *map, const struct outline *outline, struct position *min,
                    struct position *max)
{
    *min = *max = on_maze(map, outline->vertices[0]);
    for (size_t i = 1; i < outline->count; i++) {
        struct position at = on_maze(map, outline->vertices[i]);
        *min = (struct position){fmin(min->x, at.x), fmin(min->y, at.y)};
        *max = (struct position){fmax(max->x, at.x), fmax(max->y, at.y)};
    }
}

static struct span centres_between(double from, double to)
{
    int first = (int)ceil(from - 0.5);
    return (struct span){first, (int)ceil(to - 0.5) - first};
}

/* Those centres, or else the cell in the middle. */
static struct span cells_between(double from, double to)
{
    struct span span = centres_between(from, to);
    return span.count > 0 ? span : (struct span){(int)floor((from + to) / 2), 1};
}

static void fill(struct painter *painter, struct span across, struct span down)
{
    struct grid *cells = &painter->cover->cells;
    struct rectangle area =
        rectangle_clipped((struct rectangle){across.first, down.first, across.count, down.count},
                          cells->width, cells->height);
    if (area.width <= 0 || area.height <= 0)
        return;
    grid_fill(cells, area, true);
    painter->cover->is_any = true;
    painter->work += (uint64_t)area.height * (uint64_t)(area.width / CELLS_PER_WORD + 1);
}

static void paint_tile(struct painter *painter, const struct tile_block *block, int x, int y)
{
    struct position corner = on_maze(painter->map, block->corner);
    double left = corner.x + x * block->scale, top = corner.y + y * block->scale;
    struct point cell = {(int)left, (int)top};
    bool is_one_cell = block->scale == 1 && cell.x == left && cell.y == top;
    if (is_one_cell && grid_contains(&painter->cover->cells, cell)) {
        grid_set(&painter->cover->cells, cell.x, cell.y, true);
        painter->cover->is_any = true;
        return;
    }
    fill(painter, cells_between(left, left + block->scale), cells_between(top, top + block->scale));
}

static bool check_work(const struct painter *painter, struct error *error)
{
    return painter->work <= MAX_WORK + painter->map->id_count ||
           fail(error, "the level has too many large shapes and tiles on top of one another");
}

static bool paint_blocks(struct painter *painter, item_test *test, void *context,
                         struct error *error)
{
    const struct tile_map *map = painter->map;
    struct answer cache[CACHE_SIZE] = {{0}};
    for (size_t i = 0; i < map->block_count; i++) {
        const struct tile_block *block = &map->blocks[i];
        const uint32_t *id = block->ids;
        for (int y = 0; y < block->height; y++) {
            for (int x = 0; x < block->width; x++, id++) {
                struct answer *answer = &cache[*id % CACHE_SIZE];
                if (*id == 0)
                    continue;
                if (answer->id != *id || answer->layer != block->layer) {
                    const struct map_tile *tile = tile_map_tile(map, *id);
                    struct map_item item = {block->layer, *id, tile->tags, tile->shapes != NULL,
                                            NULL};
                    *answer = (struct answer){block->layer, *id, test(&item, context)};
                }
                if (answer->passes)
                    paint_tile(painter, block, x, y);
            }
        }
        if (!check_work(painter, error))
            return false;
    }
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static struct position vertex_of(const struct painter *painter, const struct outline *outline,
                                 size_t index, bool is_transposed)
{
    struct position at = on_maze(painter->map, outline->vertices[index % outline->count]);
    return is_transposed ? (struct position){at.y, at.x} : at;
}

/* Lists, in order, where the outline crosses the centre line of a row, or else of a column. */
static size_t find_crossings(struct painter *painter, const struct outline *outline, int line,
                             bool is_column)
{
    size_t count = 0, edges = outline->count - !outline->is_closed;
    double y = line + 0.5;
    for (size_t i = 0; i < edges; i++) {
        struct position a = vertex_of(painter, outline, i, is_column);
        struct position b = vertex_of(painter, outline, i + 1, is_column);
        if ((a.y <= y) != (b.y <= y))
            painter->crossings[count++] = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    qsort(painter->crossings, count, sizeof *painter->crossings, compare_numbers);
    painter->work += edges;
    return count;
}

static void paint_line(struct painter *painter, const struct outline *outline, int line,
                       bool is_column)
{
    size_t count = find_crossings(painter, outline, line, is_column);
    size_t pair = outline->is_closed;
    for (size_t i = 0; i + pair < count; i += 1 + pair) {
        double from = painter->crossings[i], to = painter->crossings[i + pair];
        bool is_thin = centres_between(from, to).count == 0;
        painter->cover->has_thin_shape |= is_thin;
        if (!is_column)
            fill(painter, cells_between(from, to), (struct span){line, 1});
        else if (is_thin)
            fill(painter, (struct span){line, 1}, cells_between(from, to));
    }
}

static bool paint_outline(struct painter *painter, const struct outline *outline,
                          struct error *error)
{
    struct position min, max;
    if (!reserve(&painter->crossings, &painter->capacity, outline->count, sizeof(double), error))
        return false;
    outline_bounds(painter->map, outline, &min, &max);
    const struct span lines[] = {centres_between(min.y, max.y), centres_between(min.x, max.x)};
    const int sizes[] = {painter->map->height, painter->map->width};
    for (int axis = 0; axis < 2; axis++) {
        int end = min_int(lines[axis].first + lines[axis].count, sizes[axis]);
        for (int line = max_int(lines[axis].first, 0); line < end; line++) {
            paint_line(painter, outline, line, axis == 1);
            if (!check_work(painter, error))
                return false;
        }
    }
    return true;
}

/* A tile's shape always blocks a cell, however small it is. */
static bool paint_object(struct painter *painter, const struct map_object *object,
                         struct error *error)
{
    if (!object->shapes)
        return object->outline.count < 2 || paint_outline(painter, &object->outline, error);
    for (const struct outline *shape = object->shapes; shape; shape = shape->next) {
        struct position min, max;
        outline_bounds(painter->map, shape, &min, &max);
        if (centres_between(min.x, max.x).count + centres_between(min.y, max.y).count == 0)
            fill(painter, cells_between(min.x, max.x), cells_between(min.y, max.y));
        else if (!paint_outline(painter, shape, error))
            return false;
    }
    return true;
}

bool cover_add(struct cover *cover, const struct tile_map *map, item_test *test, void *context,
               struct error *error)
{
    struct painter painter = {.cover = cover, .map = map};
    if (!cover->cells.bits && !grid_create(&cover->cells, map->width, map->height, error))
        return false;
    bool ok = paint_blocks(&painter, test, context, error);
    for (size_t i = 0; ok && i < map->object_count; i++) {
        struct map_item item = item_of_object(&map->objects[i]);
        if (test(&item, context))
            ok = paint_object(&painter, item.object, error);
    }
    free(painter.crossings);
    return ok;
}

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
