#include "formats/level_readers.h"

#include <ctype.h>
#include <stdio.h>

#include "formats/ldtk.h"
#include "formats/tile_maze.h"
#include "formats/tiled.h"

enum { MAX_ROOT_NAME = 64, MAX_LEVELS = 10000 };

struct open_level {
    const struct source *source;
    struct tile_map map;
    struct tree *project, *level_file; /* Of LDtk. */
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

/* Also the files of the levels that are not read must never be overwritten. */
static bool record_level_files(const struct open_level *open, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct tree *level;
        struct named_file file;
        find_level(open->project, i, &level);
        if (!file_of_level(level))
            continue;
        bool ok = named_file_open(&file, open->source, file_of_level(level), error);
        named_file_close(&file);
        if (!ok && is_out_of_memory(error))
            return false;
    }
    return true;
}

static bool open_ldtk(void **state, const struct source *source, struct contents *contents,
                      struct error *error)
{
    const struct tree *first;
    struct open_level *open = create(state, source, error);
    if (!open || !json_tree_parse(source->bytes.data, source->bytes.size, &open->project, error))
        return false;
    contents->pages = find_level(open->project, 0, &first);
    if (contents->pages == 0)
        return fail(error, "the LDtk project has no levels");
    if (contents->pages > MAX_LEVELS || tree_count(tree_get(open->project, "worlds")) > MAX_LEVELS)
        return fail(error, "the LDtk project has over %d levels or worlds", MAX_LEVELS);
    return record_level_files(open, contents->pages, error);
}

static bool load_level_file(struct open_level *open, const char *name, struct error *error)
{
    struct named_file file;
    bool is_there = named_file_open(&file, open->source, name, error);
    bool ok = is_there && json_tree_parse(file.source.bytes.data, file.source.bytes.size,
                                          &open->level_file, error);
    if (is_there && !ok)
        error_add_context(error, file.path);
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
    return ldtk_read_level(name ? open->level_file : level, tree_get(open->project, "defs"),
                           open->source->hints->max_cells, &open->map, error);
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
    free(open);
}

const struct reader TMX_READER = {
    .recognises = is_xml, .open = open_tiled, .read = read_level, .close = close_level};

const struct reader TILED_JSON_READER = {
    .recognises = is_tiled_json, .open = open_tiled, .read = read_level, .close = close_level};

const struct reader LDTK_READER = {.recognises = is_ldtk,
                                   .open = open_ldtk,
                                   .open_page = open_ldtk_level,
                                   .read = read_level,
                                   .close = close_level};
