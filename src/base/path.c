#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/capture.h"

int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

char *real_folder_of(const char *path, struct error *error)
{
    char *folder = new_string(error, "%.*s.", folder_length(path), path);
    if (!folder)
        return NULL;
    char *real = realpath(folder, NULL), *with_slash = NULL;
    if (real)
        with_slash = new_string(error, "%s%s", real, real[1] ? "/" : "");
    else
        error_set(error, "cannot find its folder: %s", strerror(errno));
    free(folder);
    free(real);
    return with_slash;
}

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static bool make_folder(const char *path, struct error *error)
{
    if (mkdir(path, 0777) == 0)
        return true;
    const char *cause = errno == EEXIST ? "a file has that name" : strerror(errno);
    if (is_folder(path))
        return true;
    return fail(error, "cannot make the folder %s: %s", path, cause);
}

bool make_folders(const char *path, int length, struct error *error)
{
    if (length == 0)
        return true;
    char *folder = new_string(error, "%.*s/", length, path);
    bool ok = folder != NULL;
    if (ok && !is_folder(folder)) {
        for (char *slash = folder; ok && (slash = strchr(slash + 1, '/'));) {
            *slash = '\0';
            ok = make_folder(folder, error);
            *slash = '/';
        }
    }
    free(folder);
    return ok;
}

bool is_within_folder_of(const char *path, const char *other)
{
    struct error ignored; /* What cannot be resolved counts as outside. */
    char real[PATH_MAX], *folder = real_folder_of(other, &ignored);
    bool is_within = folder && realpath(path, real) && strncmp(real, folder, strlen(folder)) == 0;
    free(folder);
    return is_within;
}
