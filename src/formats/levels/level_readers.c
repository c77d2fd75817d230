#include "formats/levels/level_readers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/capture.h"
#include "base/path.h"
#include "base/words.h"
#include "formats/levels/ldtk.h"
#include "formats/levels/tile_maze.h"
#include "formats/levels/tiled.h"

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
