#include "app/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "base/words.h"

enum { LONGEST_LIST = 1 << 28 }; /* Bytes: some millions of names. */

static const char *const MAP_EXTENSIONS[] = {
    ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pbm", ".pgm", ".ppm",  ".pnm", ".svg",
    ".txt", ".map", ".maze", ".maz", ".lay", ".csv", ".tsv", ".json", NULL,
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

static bool status_of(const char *path, struct stat *file)
{
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, file) : stat(path, file)) == 0;
}

static bool guard_file(struct inputs *inputs, const struct stat *file, struct error *error)
{
    if (!S_ISREG(file->st_mode))
        return true;
    if (!reserve(&inputs->guarded, &inputs->guarded_capacity, inputs->guarded_count + 1,
                 sizeof *inputs->guarded, error))
        return false;
    inputs->guarded[inputs->guarded_count++] = (struct file_identity){file->st_dev, file->st_ino};
    return true;
}

bool inputs_guard(struct inputs *inputs, const char *path, struct error *error)
{
    struct stat file;
    return !path || !status_of(path, &file) || guard_file(inputs, &file, error);
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

char *real_folder_of(const char *path, struct error *error)
{
    char *folder = new_string(error, "%.*s.", folder_length(path), path);
    char *real = folder ? realpath(folder, NULL) : NULL;
    if (folder && !real)
        error_set(error, "its folder cannot be found: %s", strerror(errno));
    char *closed = real ? new_string(error, "%s%s", real, real[1] ? "/" : "") : NULL;
    free(folder);
    free(real);
    return closed;
}

/* Moves the base up until it holds the folder of `path`. */
static bool widen_base(struct inputs *inputs, const char *path, struct error *error)
{
    size_t length = (size_t)folder_length(path);
    if (!inputs->wants_base || (inputs->last_folder && strlen(inputs->last_folder) == length &&
                                strncmp(inputs->last_folder, path, length) == 0))
        return true;
    free(inputs->last_folder);
    inputs->last_folder = new_string(error, "%.*s", (int)length, path);
    char *folder = real_folder_of(path, error);
    if (!folder || !inputs->base) {
        inputs->base = inputs->base ? inputs->base : folder;
        return folder && inputs->last_folder;
    }
    size_t shared = 0;
    while (folder[shared] && folder[shared] == inputs->base[shared])
        shared++;
    inputs->base[shared] = '\0';
    inputs->base[folder_length(inputs->base)] = '\0';
    free(folder);
    return inputs->last_folder != NULL;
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
    return inputs->skip_dir && stat(inputs->skip_dir, &skip_dir) == 0 &&
           skip_dir.st_dev == folder->st_dev && skip_dir.st_ino == folder->st_ino;
}

static bool add_map(struct inputs *inputs, const char *path, struct error *error)
{
    return names_add(&inputs->maps, new_string(error, "%s", path), error);
}

/* A folder that cannot be opened is listed as a map, so that it gets its record and message. */
static bool enter(struct inputs *inputs, struct names *stack, const char *path, struct error *error)
{
    DIR *folder = opendir(path);
    return folder ? push_entries(stack, path, folder, error) : add_map(inputs, path, error);
}

/* Links to folders are not followed, since they can lead in circles. */
static bool visit(struct inputs *inputs, struct names *stack, const char *path, struct error *error)
{
    struct stat file;
    if (lstat(path, &file) == 0 && S_ISDIR(file.st_mode))
        return is_skip_dir(inputs, &file) || enter(inputs, stack, path, error);
    const char *extension = strrchr(path, '.');
    if (!extension || word_index(MAP_EXTENSIONS, extension) < 0)
        return true;
    if (stat(path, &file) != 0)
        return add_map(inputs, path, error);
    return !S_ISREG(file.st_mode) ||
           (guard_file(inputs, &file, error) && add_map(inputs, path, error));
}

static bool add_folder(struct inputs *inputs, const char *path, struct error *error)
{
    struct names stack = {0};
    char *within = new_string(error, "%s/", path);
    bool ok = within && widen_base(inputs, within, error) && enter(inputs, &stack, path, error);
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
    bool exists = status_of(path, &file), is_folder = exists && S_ISDIR(file.st_mode);
    inputs->many |= is_folder || inputs->maps.count > 0;
    if (is_folder)
        return add_folder(inputs, path, error);
    return add_map(inputs, path, error) &&
           (!exists || (guard_file(inputs, &file, error) && widen_base(inputs, path, error)));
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
    bool ok = input_read(&list, path, LONGEST_LIST, error) && inputs_guard(inputs, path, error) &&
              add_listed(inputs, list.bytes, error);
    input_destroy(&list);
    return ok;
}

static int compare_identities(const void *first, const void *second)
{
    const struct file_identity *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

void inputs_finish(struct inputs *inputs)
{
    if (inputs->guarded)
        qsort(inputs->guarded, inputs->guarded_count, sizeof *inputs->guarded, compare_identities);
}

bool inputs_include(const struct inputs *inputs, const char *path)
{
    struct stat file;
    if (!inputs->guarded || stat(path, &file) != 0)
        return false;
    struct file_identity key = {file.st_dev, file.st_ino};
    return bsearch(&key, inputs->guarded, inputs->guarded_count, sizeof key, compare_identities);
}

void inputs_destroy(struct inputs *inputs)
{
    names_destroy(&inputs->maps);
    free(inputs->base);
    free(inputs->last_folder);
    free(inputs->guarded);
    *inputs = (struct inputs){0};
}
