#include "formats/tile_maze.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "formats/tile_keys.h"
#include "formats/tile_walls.h"
#include "grid/boxes.h"
#include "grid/crop.h"
#include "grid/sets.h"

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
