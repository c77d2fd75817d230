/* Collision data is trusted first: properties, collision shapes and layers named for it. What is
 * only called a wall counts too, unless that data covers most of it: then it is the picture of the
 * walls, and may include their doorways. */
#include "formats/tile_walls.h"

#include <string.h>

#include "base/words.h"
#include "formats/tile_keys.h"
#include "grid/crop.h"
#include "grid/sets.h"

struct wall_finder {
    const struct tile_map *map;
    const struct hints *hints;
    struct cover walls, other;
    bool is_inverted; /* `walls` has the floor. */
    struct notes *notes;
    struct error *error;
};

struct meaning_search {
    const struct hints *hints;
    enum meaning meaning;
    const struct map_layer *layer; /* The first in which it was found. */
};

static enum meaning stronger(enum meaning a, enum meaning b)
{
    return a > b ? a : b;
}

static enum meaning layer_meaning(const struct map_layer *layer)
{
    enum meaning meaning = MEANS_NOTHING;
    for (; layer && meaning < MEANS_FLOOR; layer = layer->group)
        meaning = stronger(meaning, tags_meaning(layer->tags));
    return meaning;
}

static bool marks_end(const struct tag *tags)
{
    return tags_end_rank(tags, START) || tags_end_rank(tags, GOAL);
}

/* An object's own word is the last. Otherwise tile and layer may each open or block. */
static enum meaning item_meaning(const struct map_item *item)
{
    const struct tag *object_tags = item->object ? item->object->tags : NULL;
    if (item->layer->is_decoration || marks_end(object_tags) || marks_end(item->tile_tags))
        return MEANS_NOTHING;
    enum meaning of_object = tags_meaning(object_tags), of_layer = layer_meaning(item->layer);
    if (of_object >= MEANS_SOLID)
        return of_object;
    enum meaning own = stronger(of_object, tags_meaning(item->tile_tags));
    if (own == MEANS_WALKABLE || of_layer == MEANS_NOT_SOLID)
        return stronger(own, of_layer);
    if (own == MEANS_FLOOR && !item->has_shape)
        return own;
    /* Many tilesets have collides = false on every tile, so a collision layer overrules that. */
    if (of_layer == MEANS_SOLID)
        return MEANS_SOLID;
    if (own >= MEANS_SOLID)
        return own;
    /* The values of an IntGrid are its collision data. */
    bool is_wall_value = item->layer->is_int_grid && of_layer == MEANS_WALL;
    if (item->has_shape || is_wall_value)
        return MEANS_SOLID;
    return own == MEANS_WALL ? own : stronger(own, of_layer);
}

static struct tile_key cost_key(const struct cost_option *option)
{
    return (struct tile_key){.text = {(const uint8_t *)option->key, option->key_length}};
}

static bool has_price(const struct map_item *item, const struct hints *hints)
{
    for (size_t i = 0; i < hints->cost_count; i++) {
        struct tile_key key = cost_key(&hints->costs[i]);
        if (key_names_item(item, &key))
            return true;
    }
    return false;
}

static bool has_meaning(const struct map_item *item, void *context)
{
    struct meaning_search *search = context;
    if (item_meaning(item) != search->meaning)
        return false;
    /* What the user prices can be entered. */
    if (search->meaning != MEANS_WALKABLE && has_price(item, search->hints))
        return false;
    if (!search->layer)
        search->layer = item->layer;
    return true;
}

static void cover_clear(struct cover *cover)
{
    grid_destroy(&cover->cells);
    *cover = (struct cover){0};
}

/* Leaves their cells in `finder->other`, and the name of a layer that has some in `layer`. */
static bool find_meaning(struct wall_finder *finder, enum meaning meaning, const char **layer)
{
    struct meaning_search search = {finder->hints, meaning, NULL};
    cover_clear(&finder->other);
    bool ok = cover_add(&finder->other, finder->map, has_meaning, &search, finder->error);
    *layer = search.layer && finder->other.is_any ? search.layer->name : NULL;
    return ok;
}

static void take_other(struct wall_finder *finder)
{
    struct cover *walls = &finder->walls;
    set_add(&walls->cells, &finder->other.cells);
    walls->is_any |= finder->other.is_any;
    walls->has_thin_shape |= finder->other.has_thin_shape;
}

static bool is_mostly_within(const struct grid *part, const struct grid *whole)
{
    int64_t balance = 0;
    for (size_t i = 0; i < grid_words(part); i++)
        balance += count_bits(part->bits[i] & whole->bits[i]) -
                   count_bits(part->bits[i] & ~whole->bits[i]);
    return balance > 0;
}

static bool refuse(const struct wall_finder *finder, const char *cause)
{
    char layers[LAYER_LIST_SIZE];
    list_layers(finder->map, layers);
    return fail(finder->error,
                "%s; give --walls with the layers, properties or tile numbers that block; the "
                "layers are %s",
                cause, layers);
}

static bool refuse_about(const struct wall_finder *finder, const char *before, const char *name,
                         const char *after)
{
    char cause[NOTE_TEXT_SIZE];
    snprintf(cause, sizeof cause, "%s '%.60s'%s", before, name, after);
    return refuse(finder, cause);
}

static bool is_in_int_grid(const struct map_item *item, void *context)
{
    (void)context;
    return item->layer->is_int_grid;
}

static bool is_unexplained_value(const struct map_item *item, void *context)
{
    const struct wall_finder *finder = context;
    bool is_explained = item_meaning(item) >= MEANS_FLOOR || marks_end(item->tile_tags);
    return item->layer->is_int_grid && !is_explained && !has_price(item, finder->hints);
}

/* LDtk's default IntGrid has one value and no names, and is nearly always used for the walls. */
static const struct map_layer *find_plain_int_grid(const struct tile_map *map)
{
    const struct map_layer *found = NULL;
    for (const struct map_layer *layer = map->layers; layer; layer = layer->next) {
        if (layer->is_int_grid && found)
            return NULL;
        if (layer->is_int_grid)
            found = layer;
    }
    if (!found || layer_meaning(found) != MEANS_NOTHING ||
        tile_map_tile(map, found->id_base + 1)->tags)
        return NULL;
    for (size_t i = 0; i < map->block_count; i++) {
        const struct tile_block *block = &map->blocks[i];
        size_t count = block->layer == found ? (size_t)block->width * (size_t)block->height : 0;
        while (count > 0)
            if (block->ids[--count] > found->id_base + 1)
                return NULL;
    }
    return found;
}

/* In LDtk all levels have the same layers, so an empty one says that this level has no walls. */
static bool has_wall_int_grid(const struct tile_map *map)
{
    for (const struct map_layer *layer = map->layers; layer; layer = layer->next)
        if (layer->is_int_grid && meaning_blocks(layer_meaning(layer)))
            return true;
    return false;
}

static bool find_without_walls(struct wall_finder *finder)
{
    const char *name;
    if (!find_meaning(finder, MEANS_WALKABLE, &name))
        return false;
    if (name) {
        take_other(finder);
        finder->is_inverted = true;
        notes_add(finder->notes, NOTE_WARNING, "",
                  "took all that is not marked as walkable for walls; --walls names others");
        return true;
    }
    const struct map_layer *layer = find_plain_int_grid(finder->map);
    if (!layer)
        return has_wall_int_grid(finder->map) ||
               refuse(finder, "the level does not say which tiles are walls");
    notes_add(finder->notes, NOTE_WARNING, "",
              "took the layer '%.40s' for the walls; --invert takes it for the floor, and --walls "
              "names others",
              layer->name);
    return cover_add(&finder->walls, finder->map, is_in_int_grid, NULL, finder->error);
}

/* With no collision data, walls by name are all the walls only if nothing else seems to block. */
static bool check_named_walls(struct wall_finder *finder)
{
    const char *name;
    if (!find_meaning(finder, MEANS_SCENERY, &name))
        return false;
    if (name)
        return refuse_about(finder, "cannot tell whether all of the layer", name, " blocks");
    cover_clear(&finder->other);
    if (!cover_add(&finder->other, finder->map, is_unexplained_value, finder, finder->error))
        return false;
    if (finder->other.is_any)
        notes_add(finder->notes, NOTE_WARNING, "",
                  "took the IntGrid values that are not called walls for floor; --walls names "
                  "those that block");
    return true;
}

static bool find_marked(struct wall_finder *finder)
{
    const char *solid, *named, *lost = finder->map->lost_file;
    if (!find_meaning(finder, MEANS_SOLID, &solid))
        return false;
    take_other(finder);
    if (lost && !solid)
        return refuse_about(finder, "cannot find", lost, ", which may say what blocks");
    if (lost)
        notes_add(finder->notes, NOTE_WARNING, "", "cannot find '%.60s', which may mark more walls",
                  lost);
    if (solid)
        notes_add(finder->notes, NOTE_VERBOSE, "",
                  "took the walls from the collision data, first found in the layer '%.40s'",
                  solid);
    if (!find_meaning(finder, MEANS_WALL, &named))
        return false;
    if (!named)
        return solid || find_without_walls(finder);
    if (is_mostly_within(&finder->other.cells, &finder->walls.cells))
        return true;
    take_other(finder);
    notes_add(finder->notes, NOTE_VERBOSE, "", "took walls by their name in the layer '%.40s'",
              named);
    return solid || check_named_walls(finder);
}

static bool find_given(struct wall_finder *finder)
{
    const char *list = finder->hints->walls, *name;
    bool names_any = false;
    for (size_t length; list_next(&list, &name, &length);) {
        struct tile_key key = {.text = {(const uint8_t *)name, length}};
        if (!cover_add(&finder->walls, finder->map, key_names_item, &key, finder->error))
            return false;
        /* One list of numbers may serve many levels. */
        bool is_number = strspn(name, "0123456789-") == length;
        if (key_is_known(&key, finder->map))
            names_any = true;
        else if (!is_number && finder->map->lost_file)
            return refuse_about(finder, "cannot find", finder->map->lost_file,
                                ", which --walls may need");
        else if (!is_number)
            notes_add_missing(finder->notes, "--walls", name, length);
    }
    return names_any || refuse(finder, "--walls names nothing that is in the level");
}

/* Of several prices for a cell, the last counts. */
static bool apply_cost(struct wall_finder *finder, const struct cost_option *option,
                       struct grid *grid)
{
    struct tile_key key = cost_key(option);
    const struct grid *cells = &finder->other.cells;
    cover_clear(&finder->other);
    if (!cover_add(&finder->other, finder->map, key_names_item, &key, finder->error))
        return false;
    if (!key_is_known(&key, finder->map))
        notes_add_missing(finder->notes, "--cost", option->key, option->key_length);
    if (!finder->other.is_any)
        return true;
    if (!grid->terrain && !grid_add_terrain(grid, finder->error))
        return false;
    int kind = grid->terrain->kinds++;
    grid->terrain->cost[kind] = option->cost;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; (x = grid_scan(cells, x, y, true)) < grid->width; x++) {
            grid->terrain->kind[(size_t)y * (size_t)grid->width + (size_t)x] = (uint8_t)kind;
            if (finder->is_inverted)
                grid_set(grid, x, y, true);
        }
    }
    return true;
}

static bool fill_grid(struct wall_finder *finder, struct grid *grid)
{
    const struct hints *hints = finder->hints;
    finder->is_inverted ^= hints->invert;
    uint64_t flip = finder->is_inverted ? 0 : ~(uint64_t)0;
    grid_fill(grid, grid_area(grid), true);
    for (size_t i = 0; i < grid_words(grid); i++)
        grid->bits[i] &= finder->walls.cells.bits[i] ^ flip;
    for (size_t i = 0; i < hints->cost_count; i++)
        if (!apply_cost(finder, &hints->costs[i], grid))
            return false;
    crop_close_beyond(grid, finder->map->extent);
    if (finder->walls.has_thin_shape)
        notes_add(finder->notes, NOTE_VERBOSE, "",
                  "some shapes are thinner than a tile; each blocks the whole tiles that it is on");
    for (size_t i = 0; i < grid_words(grid); i++)
        if (grid->bits[i])
            return true;
    return refuse(finder, "the walls cover the whole level");
}

bool tile_walls_find(const struct tile_map *map, const struct hints *hints, struct grid *grid,
                     struct notes *notes, struct error *error)
{
    struct wall_finder finder = {.map = map, .hints = hints, .notes = notes, .error = error};
    bool ok = grid_create_like(&finder.walls.cells, grid, error) &&
              (hints->walls ? find_given(&finder) : find_marked(&finder)) &&
              fill_grid(&finder, grid);
    cover_clear(&finder.walls);
    cover_clear(&finder.other);
    return ok;
}
