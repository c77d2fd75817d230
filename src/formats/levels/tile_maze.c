#include "formats/levels/tile_maze.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/words.h"
#include "formats/levels/tile_keys.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"

/* The walls and costs of a game level. Collision data is trusted first: properties, collision
 * shapes and layers named for it. What is only called a wall counts too, unless that data covers
 * most of it: then it is the picture of the walls, and may include their doorways. */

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

/* Fills a grid of the level's size, from the options or else from its collision data. Where that is
 * missing or unclear, fails and lists the layers. */
static bool tile_walls_find(const struct tile_map *map, const struct hints *hints,
                            struct grid *grid, struct notes *notes, struct error *error)
{
    struct wall_finder finder = {.map = map, .hints = hints, .notes = notes, .error = error};
    bool ok = grid_create_like(&finder.walls.cells, grid, error) &&
              (hints->walls ? find_given(&finder) : find_marked(&finder)) &&
              fill_grid(&finder, grid);
    cover_clear(&finder.walls);
    cover_clear(&finder.other);
    return ok;
}

enum { MAX_MARK_CELLS = 4096 }; /* An object that is larger marks a region, and no place. */

struct mark_finder {
    struct end_search search;
    const struct tile_map *map;
    struct maze *maze;
    struct rectangle area; /* What --crop leaves. */
};

/* Passes the tiles that another test passes, and no objects. */
struct tile_test {
    item_test *test;
    void *context;
};

struct rank_test {
    enum end_role role;
    enum end_rank rank;
    bool by_layer;
    const struct cell_names *names;
};

static bool has_rule(const struct map_item *item, const struct cell_names *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const struct cell_name *name = &names->items[i];
        struct tile_key key = {.text = {(const uint8_t *)name->text, name->length}};
        if (key_names_item(item, &key))
            return true;
    }
    return false;
}

static bool passes_tile(const struct map_item *item, void *context)
{
    const struct tile_test *inner = context;
    return !item->object && inner->test(item, inner->context);
}

static bool has_rank(const struct map_item *item, void *context)
{
    const struct rank_test *test = context;
    if (item->layer->is_decoration || has_rule(item, test->names))
        return false;
    /* Several objects in a layer called "Spawns" are usually enemies. */
    if (test->by_layer)
        return item->layer->object_count <= 1 &&
               tags_end_rank(item->layer->tags, test->role) == test->rank;
    return tags_end_rank(item->tile_tags, test->role) == test->rank ||
           (item->object && tags_end_rank(item->object->tags, test->role) == test->rank);
}

/* Of the cells that an object touches, the open one nearest to its middle; or else the middle. */
static struct point cell_of_object(const struct mark_finder *finder,
                                   const struct map_object *object)
{
    struct position min, max;
    const struct grid *grid = &finder->maze->grid;
    outline_bounds(finder->map, &object->outline, &min, &max);
    struct point middle = {(int)floor((min.x + max.x) / 2), (int)floor((min.y + max.y) / 2)};
    if (object->has_place)
        middle = (struct point){(int)floor(object->place.x), (int)floor(object->place.y)};
    struct rectangle box = rectangle_clipped(
        box_between((int)floor(min.x), (int)floor(min.y), (int)ceil(max.x), (int)ceil(max.y)),
        grid->width, grid->height);
    struct point best = middle;
    double least = INFINITY;
    if (box_area(box) > MAX_MARK_CELLS)
        return middle;
    for (struct point at = {.y = box.y}; at.y < box_bottom(box); at.y++) {
        for (at.x = box.x; at.x < box_right(box); at.x++) {
            if (grid_open(grid, at.x, at.y) && point_distance(at, middle) < least) {
                least = point_distance(at, middle);
                best = at;
            }
        }
    }
    return best;
}

static bool add_end(struct mark_finder *finder, enum end_role role, struct point cell,
                    struct error *error)
{
    return !rectangle_holds(finder->area, cell) ||
           ends_add(finder->search.ends[role], (struct end){.at = cell}, error);
}

static bool add_items(struct mark_finder *finder, enum end_role role, item_test *test,
                      void *context, struct error *error)
{
    const struct tile_map *map = finder->map;
    struct tile_test tiles = {test, context};
    struct cover cover = {0};
    bool ok = cover_add(&cover, map, passes_tile, &tiles, error);
    for (int y = 0; ok && cover.is_any && y < map->height; y++)
        for (int x = 0; ok && (x = grid_scan(&cover.cells, x, y, true)) < map->width; x++)
            ok = add_end(finder, role, (struct point){x, y}, error);
    grid_destroy(&cover.cells);
    for (size_t i = 0; ok && i < map->object_count; i++) {
        struct map_item item = item_of_object(&map->objects[i]);
        if (test(&item, context))
            ok = add_end(finder, role, cell_of_object(finder, item.object), error);
    }
    return ok;
}

/* For messages: the first few different names of objects, or nothing. */
static void list_objects(const struct tile_map *map, char list[NOTE_TEXT_SIZE])
{
    size_t used = 0;
    *list = '\0';
    for (size_t i = 0; i < map->object_count; i++) {
        const struct tag *tag = map->objects[i].tags;
        char name[NOTE_TEXT_SIZE / 4];
        while (tag && tag->value)
            tag = tag->next;
        if (!tag || used + 2 * sizeof name > NOTE_TEXT_SIZE)
            continue;
        snprintf(name, sizeof name, "'%.40s'", tag->name);
        if (!strstr(list, name))
            used += (size_t)snprintf(list + used, NOTE_TEXT_SIZE - used, "%s%s",
                                     used ? ", " : "or the name of an object: ", name);
    }
}

static bool add_place(struct mark_finder *finder, enum end_role role, const struct place *place,
                      struct error *error)
{
    struct ends *ends = finder->search.ends[role];
    struct point at, size = {finder->maze->width, finder->maze->height};
    if (place->kind == PLACE_POINT) {
        at = point_resolved(place->point, place->percents, size);
        return ends_add(ends, (struct end){at, true}, error);
    }
    if (place->kind == PLACE_SPOT)
        return !grid_nearest_open(&finder->maze->grid, spot_within(place->point, finder->area),
                                  &at) ||
               add_end(finder, role, at, error);
    struct tile_key key = {.text = {(const uint8_t *)place->text, strlen(place->text)}};
    size_t known = ends->count;
    if (!add_items(finder, role, key_names_item, &key, error))
        return false;
    char objects[NOTE_TEXT_SIZE];
    list_objects(finder->map, objects);
    return ends->count > known ||
           fail(error, "%s names '%.40s', and the level has none; give X,Y%s%s", END_OPTIONS[role],
                place->text, *objects ? ", " : "", objects);
}

static bool use_marks(struct mark_finder *finder, enum end_role role, struct error *error)
{
    const struct cell_names *names = &finder->search.hints->names;
    struct rank_test tests[] = {{role, RANK_SURE, false, names},
                                {role, RANK_LIKELY, false, names},
                                {role, RANK_SURE, true, names},
                                {role, RANK_LIKELY, true, names}};
    for (size_t i = 0; i < COUNT_OF(tests) && end_is_missing(&finder->search, role); i++)
        if (!add_items(finder, role, has_rank, &tests[i], error))
            return false;
    if (!end_is_missing(&finder->search, role))
        end_search_note(&finder->search, role, NOTE_VERBOSE, "the level's own mark");
    return true;
}

static bool find_ends(struct mark_finder *finder, struct error *error)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(finder->search.hints, role);
        if (places->count == 0 && !use_marks(finder, role, error))
            return false;
        for (size_t i = 0; i < places->count; i++)
            if (!add_place(finder, role, &places->items[i], error))
                return false;
    }
    char objects[NOTE_TEXT_SIZE];
    list_objects(finder->map, objects);
    return end_search_check(&finder->search, "", objects, error);
}

static const char *find_name_about(const struct tag *tags, enum topic topic)
{
    for (const struct tag *tag = tags; tag; tag = tag->next)
        if (tag_as_name(tag) && name_is_about(tag_as_name(tag), topic))
            return tag_as_name(tag);
    return NULL;
}

/* The name of the first object, or of its tile, that is about that; or NULL. */
static const char *find_object_about(const struct tile_map *map, enum topic topic)
{
    const char *name = NULL;
    for (size_t i = 0; !name && i < map->object_count; i++)
        if (!(name = find_name_about(map->objects[i].tags, topic)))
            name = find_name_about(map->objects[i].tile_tags, topic);
    return name;
}

/* Of the items that a word names, all or only those with a name about a topic. */
struct name_test {
    struct tile_key key;
    bool has_topic;
    enum topic topic;
};

static bool is_named(const struct map_item *item, void *context)
{
    struct name_test *test = context;
    if (!key_names_item(item, &test->key))
        return false;
    return !test->has_topic || find_name_about(item->tile_tags, test->topic) ||
           (item->object && find_name_about(item->object->tags, test->topic));
}

/* An object that is a point covers no cell, so each object also counts where it stands. A target
 * counts only there, since it is collected once. */
static bool add_named_cells(const struct mark_finder *finder, struct name_test *test,
                            bool is_target, struct grid *set, struct error *error)
{
    const struct tile_map *map = finder->map;
    struct tile_test tiles = {is_named, test};
    struct cover cover = {0};
    bool ok = is_target ? cover_add(&cover, map, passes_tile, &tiles, error)
                        : cover_add(&cover, map, is_named, test, error);
    if (ok && cover.is_any)
        set_add(set, &cover.cells);
    grid_destroy(&cover.cells);
    for (size_t i = 0; ok && i < map->object_count; i++) {
        struct map_item item = item_of_object(&map->objects[i]);
        if (!is_named(&item, test))
            continue;
        struct point cell = cell_of_object(finder, item.object);
        if (grid_contains(set, cell))
            grid_set(set, cell.x, cell.y, true);
        else if (is_target)
            ok = fail(error, "--collect names an object at %d,%d, which is off the map", cell.x,
                      cell.y);
    }
    return ok;
}

/* In --key color=red, the two names may be one property that a key and its door both have. */
static bool find_pair_by_property(const struct mark_finder *finder, const struct cell_name pair[2],
                                  struct grid sets[2], bool *is_found, struct error *error)
{
    struct name_test test = {
        .key.text = {(const uint8_t *)pair->text, pair[0].length + 1 + pair[1].length},
        .has_topic = true,
        .topic = TOPIC_KEY};
    if (!add_named_cells(finder, &test, false, &sets[0], error))
        return false;
    test.topic = TOPIC_DOOR;
    *is_found = test.key.has_matched;
    return add_named_cells(finder, &test, false, &sets[1], error);
}

static bool find_named(const struct mark_finder *finder, struct error *error)
{
    const struct cell_names *names = &finder->search.hints->names;
    bool ok = maze_add_named(finder->maze, names->count, error), is_paired = false;
    for (size_t i = 0; ok && i < names->count; i++) {
        const struct cell_name *name = &names->items[i];
        struct grid *set = &finder->maze->named.sets[i];
        struct name_test test = {.key.text = {(const uint8_t *)name->text, name->length}};
        is_paired &= name->rule == CELL_DOOR;
        if (name->rule == CELL_KEY)
            ok = find_pair_by_property(finder, name, set, &is_paired, error);
        ok = ok &&
             (is_paired || add_named_cells(finder, &test, name->rule == CELL_TARGET, set, error));
        if (name->rule != CELL_TARGET) /* One that lies in a wall cannot be collected. */
            set_add(&finder->maze->grid, set);
    }
    return ok;
}

static void warn_of_keys(const struct tile_map *map, const struct hints *hints, struct notes *notes)
{
    if (hints_have_rule(hints, CELL_KEY))
        return;
    const char *key = find_object_about(map, TOPIC_KEY), *door = find_object_about(map, TOPIC_DOOR);
    if (key && door && strcasecmp(key, door) != 0)
        notes_add(notes, NOTE_WARNING, "",
                  "no door is locked unless you say so; if '%.40s' opens '%.40s', add --key "
                  "'%.40s=%.40s'",
                  key, door, key, door);
}

bool tile_maze_make(const struct tile_map *map, const struct hints *hints, struct maze *maze,
                    struct notes *notes, struct error *error)
{
    struct mark_finder finder = {
        .search = {hints, {&maze->starts, &maze->goals}, notes, 0}, .map = map, .maze = maze};
    if (!check_map_size((uint64_t)map->width, (uint64_t)map->height, hints->max_cells, error) ||
        !check_sparse_size((uint64_t)map->width, (uint64_t)map->height,
                           map->id_count + map->object_count, error) ||
        !crop_find(hints, (struct point){map->width, map->height}, &finder.area, error) ||
        !maze_create(maze, map->width, map->height, error) ||
        !tile_walls_find(map, hints, &maze->grid, notes, error) || !find_named(&finder, error))
        return false;
    if (map->origin.x != 0 || map->origin.y != 0)
        notes_add(notes, NOTE_WARNING, "",
                  "the map has negative positions, so points count from Tiled's tile %d,%d",
                  map->origin.x, map->origin.y);
    if (map->lacks_project && !hints->walls)
        notes_add(
            notes, NOTE_WARNING, "",
            "only the project says what the level's values mean; give the .ldtk file, or --walls");
    warn_of_keys(map, hints, notes);
    crop_close_beyond(&maze->grid, finder.area);
    return find_ends(&finder, error);
}
