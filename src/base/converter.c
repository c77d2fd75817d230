/* One socket serves as both of the program's pipes: sending on it raises no SIGPIPE, it has time
 * limits, and shutting it down ends the input even if another thread's child holds a copy.
 *
 * The program must not outlive clew, even after SIGKILL, when clew can do nothing. So it runs in
 * the process group of a watchdog: a shell that reads from a socket whose other end only clew
 * holds, and kills the group when that end closes. Unlike Linux's PR_SET_PDEATHSIG, this is
 * portable, and also ends the children of a wrapper script. */
#include "base/converter.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/capture.h"
#include "base/memory.h"

extern char **environ;

enum {
    TIMEOUT_SECONDS = 30
}; /* Filters and nested patterns in an SVG or a PDF can take for ever. */

/* A running program, whose standard output, and usually its input, is the other end of `socket`. */
struct child {
    pid_t pid;
    int socket;
};

static int open_socket_pair(int sockets[2])
{
#ifdef SOCK_CLOEXEC
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets);
#else
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
        return -1;
    fcntl(sockets[0], F_SETFD, FD_CLOEXEC);
    fcntl(sockets[1], F_SETFD, FD_CLOEXEC);
    return 0;
#endif
}

/* The next three functions return 0 or an errno. A `group` of 0 starts a new process group. */
static int spawn_in_group(pid_t *pid, const char *const *arguments, pid_t group,
                          const posix_spawn_file_actions_t *files)
{
    posix_spawnattr_t attributes;
    int code = posix_spawnattr_init(&attributes);
    if (code)
        return code;
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, group);
    code = posix_spawnp(pid, arguments[0], files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return code;
}

static int spawn_on_socket(pid_t *pid, const char *const *arguments, pid_t group, int socket,
                           FILE *input)
{
    posix_spawn_file_actions_t files;
    int code = posix_spawn_file_actions_init(&files);
    if (code)
        return code;
    code = posix_spawn_file_actions_adddup2(&files, input ? fileno(input) : socket, STDIN_FILENO);
    if (!code)
        code = posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
    if (!code)
        code = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!code)
        code = spawn_in_group(pid, arguments, group, &files);
    posix_spawn_file_actions_destroy(&files);
    return code;
}

static int child_start(struct child *child, const char *const *arguments, pid_t group, FILE *input)
{
    int sockets[2];
    if (open_socket_pair(sockets) != 0)
        return errno;
    int code = spawn_on_socket(&child->pid, arguments, group, sockets[1], input);
    close(sockets[1]);
    if (code)
        close(sockets[0]);
    else
        child->socket = sockets[0];
    return code;
}

/* Returns whether it ended well. */
static bool child_wait(const struct child *child)
{
    int status = -1;
    close(child->socket);
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

/* `folder`, which may be NULL, is removed if clew ends before the watchdog does. */
static bool watchdog_start(struct child *watchdog, const char *folder, struct error *error)
{
    static const char SCRIPT[] = "read line; [ -z \"$1\" ] || rm -rf -- \"$1\"; kill -s KILL 0";
    const char *arguments[] = {"/bin/sh", "-c", SCRIPT, "sh", folder, NULL};
    int code = child_start(watchdog, arguments, 0, NULL);
    return !code || fail(error, "cannot run %s: %s", arguments[0], strerror(code));
}

static bool fail_to_start(const struct converter *converter, int code, struct error *error)
{
    if (code != ENOENT)
        return fail(error, "cannot run %s: %s", converter->program, strerror(code));
    return fail(error, "%s needs the program %s; install %s, or use a PNG", converter->format,
                converter->program, converter->package);
}

/* A failure is not reported here: it shows as missing output. */
static void send_all(int socket, struct bytes input)
{
    for (size_t done = 0; done < input.size;) {
        ssize_t sent = send(socket, input.data + done, input.size - done, MSG_NOSIGNAL);
        if (sent > 0)
            done += (size_t)sent;
        else if (errno != EINTR)
            break;
    }
    shutdown(socket, SHUT_WR);
}

static bool fail_without_output(const struct converter *converter, struct error *error)
{
    return fail(error, "the %s file is cut short, damaged or empty; `%s %s` will say more",
                converter->format, converter->program, converter->example);
}

/* Leaves `output` empty if the program ends without writing. */
static bool exchange(const struct conversion *conversion, int socket, struct input *output,
                     struct error *error)
{
    struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    send_all(socket, conversion->input);

    uint8_t first;
    ssize_t got;
    do
        got = recv(socket, &first, 1, MSG_PEEK);
    while (got < 0 && errno == EINTR);
    if (got < 0 && errno == EAGAIN)
        return fail(error, "the %s takes over %d seconds to draw; save it as a PNG",
                    conversion->converter->format, TIMEOUT_SECONDS);
    return got <= 0 || input_read_from(output, socket, UINT32_MAX, error);
}

/* `folder` and `output_path` are NULL if the output is a stream. */
static bool run_watched(const struct conversion *conversion, const char *folder,
                        const char *output_path, struct input *output, struct error *error)
{
    const struct converter *converter = conversion->converter;
    const char *arguments[MAX_CONVERTER_ARGUMENTS + 3] = {converter->program};
    size_t count = 0;
    for (; count < MAX_CONVERTER_ARGUMENTS && conversion->arguments[count]; count++)
        arguments[count + 1] = conversion->arguments[count];
    arguments[count + 1] = output_path;

    struct child watchdog = {0}, program = {0};
    if (!watchdog_start(&watchdog, folder, error))
        return false;
    int code = child_start(&program, arguments, watchdog.pid, conversion->seekable);
    bool ok = !code && exchange(conversion, program.socket, output, error);
    kill(-watchdog.pid, SIGKILL);
    child_wait(&watchdog);
    if (code)
        return fail_to_start(converter, code, error);
    child_wait(&program);
    return ok;
}

static bool fail_on_temporary(struct error *error)
{
    return fail(error,
                "cannot make a temporary file: %s; set TMPDIR to a folder that can be written",
                strerror(errno));
}

/* The pattern for mkstemp() or mkdtemp(). If TMPDIR is too long, they will refuse it. */
static void name_temporary(char path[PATH_MAX])
{
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/clew-XXXXXX", folder && *folder == '/' ? folder : "/tmp");
}

static bool comes_first(const char *name, const char *other)
{
    if (strlen(name) != strlen(other))
        return strlen(name) < strlen(other);
    return strcmp(name, other) < 0;
}

/* Opens the first of the files with the shortest names, if there is one, and removes them all. */
static int take_first_file(const char *folder)
{
    char first[NAME_MAX + 1] = "";
    int descriptor = -1;
    DIR *entries = opendir(folder);
    if (!entries)
        return descriptor;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.')
            continue;
        if (descriptor < 0 || comes_first(entry->d_name, first)) {
            if (descriptor >= 0)
                close(descriptor);
            descriptor = openat(dirfd(entries), entry->d_name, O_RDONLY | O_CLOEXEC);
            snprintf(first, sizeof first, "%s", entry->d_name);
        }
        unlinkat(dirfd(entries), entry->d_name, 0);
    }
    closedir(entries);
    return descriptor;
}

static bool run_into_folder(const struct conversion *conversion, struct input *output,
                            struct error *error)
{
    char folder[PATH_MAX], path[PATH_MAX + NAME_MAX + 1];
    name_temporary(folder);
    if (!mkdtemp(folder))
        return fail_on_temporary(error);
    snprintf(path, sizeof path, "%s/%s", folder, conversion->output_name);
    struct input messages = {0};
    bool ok = run_watched(conversion, folder, path, &messages, error);
    input_destroy(&messages);
    int descriptor = take_first_file(folder);
    rmdir(folder);
    if (descriptor < 0)
        return ok;
    ok = ok && input_read_from(output, descriptor, UINT32_MAX, error);
    close(descriptor);
    return ok;
}

bool converter_run(const struct conversion *conversion, struct input *output, struct error *error)
{
    *output = (struct input){0};
    if (conversion->seekable)
        lseek(fileno(conversion->seekable), 0, SEEK_SET);
    bool ok = conversion->output_name ? run_into_folder(conversion, output, error)
                                      : run_watched(conversion, NULL, NULL, output, error);
    if (!ok || output->bytes.size > 0)
        return ok;
    input_destroy(output);
    return fail_without_output(conversion->converter, error);
}

FILE *converter_seekable_copy(struct bytes bytes, struct error *error)
{
    char path[PATH_MAX];
    name_temporary(path);
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        fail_on_temporary(error);
        return NULL;
    }
    unlink(path);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    FILE *copy = fdopen(descriptor, "w+b");
    if (copy && (bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, copy) == 1) &&
        fflush(copy) == 0)
        return copy;
    fail_on_temporary(error);
    if (copy)
        fclose(copy);
    else
        close(descriptor);
    return NULL;
}

/* The arguments of a program that joins documents. */
struct joining {
    char folder[PATH_MAX];
    const char **arguments; /* Those from `first_file` on are owned. */
    size_t count, capacity, first_file;
};

static bool add_argument(struct joining *joining, const char *argument, struct error *error)
{
    if (!reserve(&joining->arguments, &joining->capacity, joining->count + 2, sizeof argument,
                 error))
        return false;
    joining->arguments[joining->count++] = argument;
    joining->arguments[joining->count] = NULL;
    return true;
}

static bool add_file(struct joining *joining, const char *document, struct error *error)
{
    char *path = new_string(error, "%s/%zu", joining->folder, joining->count);
    if (!path || !add_argument(joining, path, error)) {
        free(path);
        return false;
    }
    FILE *file = fopen(path, "wb");
    bool is_written = file && fputs(document, file) >= 0;
    return (file && fclose(file) == 0 && is_written) || fail_on_temporary(error);
}

static bool list_arguments(struct joining *joining, const struct conversion *conversion,
                           FILE *documents, struct error *error)
{
    bool ok = add_argument(joining, conversion->converter->program, error);
    for (const char *const *argument = conversion->arguments; ok && *argument; argument++)
        ok = add_argument(joining, *argument, error);
    joining->first_file = joining->count;
    char *document = NULL;
    size_t size = 0;
    ok = ok && ((fflush(documents) == 0 && !ferror(documents)) || fail_on_temporary(error));
    rewind(documents);
    while (ok && getdelim(&document, &size, '\0', documents) > 0)
        ok = add_file(joining, document, error);
    free(document);
    return ok && (feof(documents) || fail_on_temporary(error));
}

static bool copy_output(const struct joining *joining, const struct converter *converter,
                        pid_t group, FILE *out, struct error *error)
{
    struct child program = {0};
    char block[BUFSIZ];
    int code = child_start(&program, joining->arguments, group, NULL);
    if (code)
        return fail_to_start(converter, code, error);
    ssize_t got;
    while ((got = read(program.socket, block, sizeof block)) > 0 || (got < 0 && errno == EINTR))
        fwrite(block, 1, got > 0 ? (size_t)got : 0, out);
    return (child_wait(&program) && got == 0) ||
           fail(error, "%s could not make the %s", converter->program, converter->format);
}

bool converter_join(const struct conversion *conversion, FILE *documents, FILE *out,
                    struct error *error)
{
    struct joining joining = {0};
    struct child watchdog = {0};
    name_temporary(joining.folder);
    if (!mkdtemp(joining.folder))
        return fail_on_temporary(error);
    bool is_watched = watchdog_start(&watchdog, joining.folder, error);
    bool ok = is_watched && list_arguments(&joining, conversion, documents, error) &&
              copy_output(&joining, conversion->converter, watchdog.pid, out, error);
    for (size_t i = joining.first_file; i < joining.count; i++) {
        unlink(joining.arguments[i]);
        free((char *)joining.arguments[i]);
    }
    free(joining.arguments);
    rmdir(joining.folder);
    if (is_watched) {
        kill(-watchdog.pid, SIGKILL);
        child_wait(&watchdog);
    }
    return ok;
}
