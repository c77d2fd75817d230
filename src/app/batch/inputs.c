#include "app/batch/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/batch/review_files.h"
#include "base/bytes.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/words.h"

enum { MAX_LIST_BYTES = 1 << 28 }; /* Bytes: some millions of names. */

static const char *const MAP_EXTENSIONS[] = {
    ".png", ".jpg",  ".jpeg", ".jfif", ".gif",  ".bmp",  ".pbm",  ".pgm",  ".ppm",
    ".pnm", ".svg",  ".npy",  ".txt",  ".map",  ".maze", ".maz",  ".lay",  ".csv",
    ".tsv", ".json", ".pdf",  ".webp", ".tif",  ".tiff", ".heic", ".heif", ".avif",
    ".num", ".tmx",  ".tmj",  ".ldtk", ".yaml", ".yml",  NULL,
};

/* Takes over `name`, which may be NULL after a failure to make it. */
static bool names_add(struct names *names, char *name, struct error *error)
{
    if (name && reserve(&names->items, &names->capacity, names->count + 1, sizeof name, error)) {
        names->items[names->count++] = name;
        return true;
    }
    free(name);
    return false;
}

static void names_destroy(struct names *names)
{
    while (names->count > 0)
        free(names->items[--names->count]);
    free(names->items);
}

static bool stat_input(const char *path, struct stat *file)
{
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, file) : stat(path, file)) == 0;
}

bool inputs_protect(struct inputs *inputs, const char *path, struct error *error)
{
    struct stat file;
    if (!path || !stat_input(path, &file))
        return true;
    return file_set_add(inputs->files, &file, error);
}

static bool is_in_last_folder(const struct inputs *inputs, const char *path)
{
    size_t length = (size_t)folder_length(path);
    if (!inputs->last_folder || strlen(inputs->last_folder) != length)
        return false;
    return strncmp(inputs->last_folder, path, length) == 0;
}

/* Moves the base up until it holds the folder of `path`. */
static bool widen_base(struct inputs *inputs, const char *path, struct error *error)
{
    if (!inputs->wants_base || is_in_last_folder(inputs, path))
        return true;
    free(inputs->last_folder);
    inputs->last_folder = new_string(error, "%.*s", folder_length(path), path);
    if (!inputs->last_folder)
        return false;
    char *folder = real_folder_of(path, error);
    if (!folder)
        return false;
    if (!inputs->base) {
        inputs->base = folder;
        return true;
    }
    size_t shared = 0;
    while (folder[shared] && folder[shared] == inputs->base[shared])
        shared++;
    inputs->base[shared] = '\0';
    inputs->base[folder_length(inputs->base)] = '\0';
    free(folder);
    return true;
}

static int compare_backwards(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

/* Puts a folder's entries on the stack, with the first on top. */
static bool push_entries(struct names *stack, const char *path, DIR *folder, struct error *error)
{
    size_t first = stack->count;
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            ok = names_add(stack, new_string(error, "%s%s%s", path, slash, entry->d_name), error);
    closedir(folder);
    if (stack->count > first)
        qsort(stack->items + first, stack->count - first, sizeof *stack->items, compare_backwards);
    return ok;
}

static bool is_skip_dir(const struct inputs *inputs, const struct stat *folder)
{
    struct stat skip_dir;
    if (!inputs->skip_dir || stat(inputs->skip_dir, &skip_dir) != 0)
        return false;
    return is_same_file(&skip_dir, folder);
}

static bool add_map(struct inputs *inputs, const char *path, struct error *error)
{
    return names_add(&inputs->maps, new_string(error, "%s", path), error);
}

/* A folder that cannot be opened is listed as a map, so that it gets its record and message. */
static bool open_folder(struct inputs *inputs, struct names *stack, const char *path,
                        struct error *error)
{
    DIR *folder = opendir(path);
    return folder ? push_entries(stack, path, folder, error) : add_map(inputs, path, error);
}

/* Links to folders are not followed, since they can lead in circles. */
static bool visit(struct inputs *inputs, struct names *stack, const char *path, struct error *error)
{
    struct stat file;
    if (lstat(path, &file) == 0 && S_ISDIR(file.st_mode))
        return is_skip_dir(inputs, &file) || open_folder(inputs, stack, path, error);
    const char *extension = strrchr(path, '.');
    if (!extension || word_index(MAP_EXTENSIONS, extension) < 0)
        return true;
    if (stat(path, &file) != 0)
        return add_map(inputs, path, error);
    if (!S_ISREG(file.st_mode) || (strcasecmp(extension, ".csv") == 0 && is_review_file(path)))
        return true;
    return file_set_add(inputs->files, &file, error) && add_map(inputs, path, error);
}

static bool add_folder(struct inputs *inputs, const char *path, struct error *error)
{
    struct names stack = {0};
    char *within = new_string(error, "%s/", path);
    bool ok =
        within && widen_base(inputs, within, error) && open_folder(inputs, &stack, path, error);
    free(within);
    while (ok && stack.count > 0) {
        char *next = stack.items[--stack.count];
        ok = visit(inputs, &stack, next, error);
        free(next);
    }
    names_destroy(&stack);
    return ok;
}

bool inputs_add(struct inputs *inputs, const char *path, struct error *error)
{
    struct stat file;
    bool exists = stat_input(path, &file), is_folder = exists && S_ISDIR(file.st_mode);
    inputs->many |= is_folder || inputs->maps.count > 0;
    if (is_folder)
        return add_folder(inputs, path, error);
    if (!add_map(inputs, path, error))
        return false;
    if (!exists)
        return true; /* Its job reports that. */
    return file_set_add(inputs->files, &file, error) && widen_base(inputs, path, error);
}

static bool add_listed(struct inputs *inputs, struct bytes list, struct error *error)
{
    bool by_nul = list.size > 0 && memchr(list.data, '\0', list.size), ok = true;
    bool has_bom = list.size >= BOM_SIZE && memcmp(list.data, UTF8_BOM, BOM_SIZE) == 0;
    for (size_t at = has_bom ? BOM_SIZE : 0, end; ok && at < list.size; at = end + 1) {
        for (end = at; end < list.size && list.data[end]; end++)
            if (!by_nul && (list.data[end] == '\n' || list.data[end] == '\r'))
                break;
        char *name = new_string(error, "%.*s", (int)(end - at), list.data + at);
        ok = name && (!*name || inputs_add(inputs, name, error));
        free(name);
    }
    return ok;
}

bool inputs_add_list(struct inputs *inputs, const char *path, struct error *error)
{
    struct input list;
    inputs->many = true;
    bool ok = input_read(&list, path, MAX_LIST_BYTES, error) &&
              inputs_protect(inputs, path, error) && add_listed(inputs, list.bytes, error);
    input_destroy(&list);
    return ok;
}

void inputs_destroy(struct inputs *inputs)
{
    names_destroy(&inputs->maps);
    free(inputs->base);
    free(inputs->last_folder);
    *inputs = (struct inputs){0};
}
