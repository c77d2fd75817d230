#include "formats/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/path.h"

void reading_destroy(struct reading *reading)
{
    maze_destroy(&reading->source);
    maze_destroy(&reading->lattice);
}

/* A pipe or a device could make clew wait for ever. */
static bool read_regular_file(struct named_file *named, const struct source *source,
                              struct error *error)
{
    struct stat file;
    if (stat(named->path, &file) != 0)
        return fail(error, "%s", strerror(errno));
    if (!S_ISREG(file.st_mode))
        return fail(error, "this is not a regular file");
    if (source->input_files && !file_set_add(source->input_files, &file, error))
        return false;
    return input_read(&named->input, named->path, source->max_bytes, error);
}

static char *path_of(const struct source *source, const char *name, struct error *error)
{
    int folder = name[0] == '/' ? 0 : folder_length(source->path);
    bool looks_like_stdin = folder == 0 && strcmp(name, "-") == 0;
    return new_string(error, "%.*s%s", folder, source->path, looks_like_stdin ? "./-" : name);
}

bool named_file_is_new(const struct source *source, const char *name, struct file_set *set,
                       bool *is_new, struct error *error)
{
    struct stat file;
    char *path = path_of(source, name, error);
    *is_new = path && !file_set_has(set, path);
    bool ok = path && (stat(path, &file) != 0 || file_set_add(set, &file, error));
    free(path);
    return ok;
}

bool named_file_protect(const struct source *source, const char *name, struct error *error)
{
    bool is_new;
    return named_file_is_new(source, name, source->input_files, &is_new, error);
}

bool named_file_refuse(const struct named_file *named, const char *kind, struct error *error)
{
    if (is_out_of_memory(error))
        return false;
    return fail(error, "%s is damaged, or is no %s; give it to clew by itself to learn more",
                named->path, kind);
}

bool named_file_open(struct named_file *named, const struct source *source, const char *name,
                     struct error *error)
{
    *named = (struct named_file){0};
    named->path = path_of(source, name, error);
    if (!named->path)
        return false;
    if (!read_regular_file(named, source, error)) {
        error_add_context(error, named->path);
        return false;
    }
    named->source = (struct source){.bytes = named->input.bytes,
                                    .path = named->path,
                                    .hints = source->hints,
                                    .max_bytes = source->max_bytes,
                                    .input_files = source->input_files};
    return true;
}

void named_file_close(struct named_file *named)
{
    input_destroy(&named->input);
    free(named->path);
    *named = (struct named_file){0};
}
