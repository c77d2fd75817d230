#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/capture.h"
#include "base/path.h"

enum {
    MAX_ATTEMPTS = 1000,   /* More than there are threads to race for a temporary name. */
    BUFFER_SIZE = 1 << 16, /* Most outputs are then one write. */
    MAX_LINKS = 40,        /* As many as Linux follows. */
};

struct write_task {
    const char *name; /* For messages. */
    file_writer *writer;
    const void *context;
};

static bool cannot_write(const struct write_task *task, struct error *error)
{
    return fail(error, "cannot write %s: %s", task->name, strerror(errno));
}

static bool write_and_close(const struct write_task *task, int descriptor, struct error *error)
{
    if (descriptor < 0)
        return cannot_write(task, error);
    FILE *out = fdopen(descriptor, "wb");
    if (!out) {
        cannot_write(task, error);
        close(descriptor);
        return false;
    }
    char buffer[BUFFER_SIZE];
    setvbuf(out, buffer, _IOFBF, sizeof buffer);
    bool ok = task->writer(out, task->context, error);
    if (ok && (ferror(out) || fflush(out) != 0))
        ok = cannot_write(task, error);
    if (fclose(out) != 0 && ok)
        ok = cannot_write(task, error);
    return ok;
}

/* mkstemp() would ignore the umask. The dot hides the file from a clew that reads this folder. */
static int create_beside(const struct write_task *task, const char *path, char **temporary,
                         struct error *error)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        free(*temporary);
        *temporary = new_string(error, "%.*s.clew-%ld-%d", folder_length(path), path,
                                (long)getpid(), attempt);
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

static bool replace(const struct write_task *task, const char *path, struct error *error)
{
    char *temporary = NULL;
    int descriptor = create_beside(task, path, &temporary, error);
    if (descriptor < 0) {
        free(temporary);
        return false;
    }
    struct stat old;
    if (stat(path, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
    bool ok = write_and_close(task, descriptor, error);
    if (ok && rename(temporary, path) != 0)
        ok = cannot_write(task, error);
    if (!ok)
        unlink(temporary);
    free(temporary);
    return ok;
}

enum path_kind { ORDINARY_PATH, OWN_DESCRIPTOR, OTHER_DESCRIPTOR };

/* Whether `path` is an entry of /dev/fd, or of a similar folder such as /proc/PID/fd. */
static enum path_kind kind_of_path(const char *path)
{
    const char *name = path + folder_length(path);
    if (!*name || name[strspn(name, "0123456789")] != '\0')
        return ORDINARY_PATH;
    char folder_name[PATH_MAX];
    snprintf(folder_name, sizeof folder_name, "%.*s.", folder_length(path), path);
    struct stat folder, descriptors;
    if (stat(folder_name, &folder) != 0 || stat("/dev/fd", &descriptors) != 0)
        return ORDINARY_PATH;
    if (is_same_file(&folder, &descriptors))
        return OWN_DESCRIPTOR;
    return folder.st_dev == descriptors.st_dev ? OTHER_DESCRIPTOR : ORDINARY_PATH;
}

/* The name at the end of the links, for the caller to free. realpath() would go on through the
 * name of a descriptor to the file that is open there, and would fail if the file is new. */
static char *follow_links(const struct write_task *task, struct error *error)
{
    char *path = new_string(error, "%s", task->name);
    for (int links = 0; path && links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0 || kind_of_path(path) != ORDINARY_PATH)
            return path;
        int kept = target[0] == '/' ? 0 : folder_length(path);
        char *next = new_string(error, "%.*s%.*s", kept, path, (int)length, target);
        free(path);
        path = next;
    }
    if (path) {
        errno = ELOOP;
        cannot_write(task, error);
    }
    free(path);
    return NULL;
}

static bool write_target(const struct write_task *task, const char *path, struct write_guard guard,
                         struct error *error)
{
    enum path_kind kind = kind_of_path(path);
    if (kind == OWN_DESCRIPTOR) {
        /* A duplicate shares the position with the shell; opening the name again would not. */
        long number = strtol(path + folder_length(path), NULL, 10);
        int descriptor = number <= INT_MAX ? (int)number : -1;
        return write_and_close(task, fcntl(descriptor, F_DUPFD_CLOEXEC, 0), error);
    }
    struct stat file;
    bool is_special = stat(path, &file) == 0 && !S_ISREG(file.st_mode);
    if (is_special || kind == OTHER_DESCRIPTOR)
        return write_and_close(task, open(path, O_WRONLY | O_APPEND | O_CLOEXEC), error);

    guard.defer_signals(true);
    bool ok = replace(task, path, error);
    guard.defer_signals(false);
    return ok;
}

/* rename() ignores the permissions of the file that it replaces, and access() allows root
 * everything. So both the mode and the user's rights are tested. */
static bool is_read_only(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    return (file.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path, W_OK) != 0;
}

bool outfile_check(const char *path, struct file_set *inputs, struct error *error)
{
    if (file_set_has(inputs, path))
        return fail(error, "the output %s is also an input; choose another name", path);
    if (is_read_only(path))
        return fail(error, "the output %s is read-only; choose another name, or remove it", path);
    return true;
}

bool outfile_write(const char *path, file_writer *writer, const void *context,
                   struct write_guard guard, struct error *error)
{
    if (!outfile_check(path, guard.inputs, error))
        return false;
    struct write_task task = {path, writer, context};
    char *target = follow_links(&task, error);
    bool ok = target && write_target(&task, target, guard, error);
    free(target);
    return ok;
}
