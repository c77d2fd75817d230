#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/capture.h"

enum { MAX_ATTEMPTS = 1000 }; /* More than there are threads to race for a temporary name. */

struct task {
    const char *name; /* For messages. */
    file_writer *writer;
    const void *context;
};

static bool cannot_write(const struct task *task, struct error *error)
{
    return fail(error, "cannot write %s: %s", task->name, strerror(errno));
}

static bool write_and_close(const struct task *task, int descriptor, struct error *error)
{
    FILE *out = fdopen(descriptor, "wb");
    if (!out) {
        cannot_write(task, error);
        close(descriptor);
        return false;
    }
    bool ok = task->writer(out, task->context, error);
    if (ok && (ferror(out) || fflush(out) != 0))
        ok = cannot_write(task, error);
    if (fclose(out) != 0 && ok)
        ok = cannot_write(task, error);
    return ok;
}

/* mkstemp() would ignore the umask. The dot hides the file from a clew that reads this folder. */
static int create_beside(const struct task *task, const char *path, char **temporary,
                         struct error *error)
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        free(*temporary);
        *temporary =
            new_string(error, "%.*s.clew-%ld-%d", folder_length, path, (long)getpid(), attempt);
        if (!*temporary)
            return -1;
        int descriptor = open(*temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return descriptor;
        if (errno != EEXIST)
            break;
    }
    cannot_write(task, error);
    return -1;
}

static bool replace(const struct task *task, const char *path, const struct stat *old,
                    struct error *error)
{
    char *temporary = NULL;
    int descriptor = create_beside(task, path, &temporary, error);
    bool ok = descriptor >= 0;
    if (ok) {
        if (old)
            fchmod(descriptor, old->st_mode & 0777);
        ok = write_and_close(task, descriptor, error) &&
             (rename(temporary, path) == 0 || cannot_write(task, error));
        if (!ok)
            unlink(temporary);
    }
    free(temporary);
    return ok;
}

bool outfile_write(const char *path, file_writer *writer, const void *context, write_guard *guard,
                   struct error *error)
{
    struct task task = {path, writer, context};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return descriptor < 0 ? cannot_write(&task, error)
                              : write_and_close(&task, descriptor, error);
    }

    char *target = exists ? realpath(path, NULL) : NULL;
    if (exists && !target)
        return cannot_write(&task, error);
    guard(true);
    bool ok = replace(&task, exists ? target : path, exists ? &old : NULL, error);
    guard(false);
    free(target);
    return ok;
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
    return is_folder(path) || fail(error, "cannot make the folder %s: %s", path, cause);
}

bool make_parent_folders(const char *path, struct error *error)
{
    const char *last = strrchr(path, '/');
    char *folder = new_string(error, "%.*s", last ? (int)(last + 1 - path) : 0, path);
    bool ok = folder != NULL;
    if (ok && *folder && !is_folder(folder)) {
        for (char *slash = folder; ok && (slash = strchr(slash + 1, '/'));) {
            *slash = '\0';
            ok = make_folder(folder, error);
            *slash = '/';
        }
    }
    free(folder);
    return ok;
}
