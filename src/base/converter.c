/* One socket serves as both of the program's pipes: sending on it raises no SIGPIPE, it has time
 * limits, and shutting it down ends the input even if another thread's child holds a copy.
 *
 * The program must not outlive clew, even after SIGKILL, when clew can do nothing. So it runs in
 * the process group of a watchdog: a shell that reads from a socket whose other end only clew
 * holds, and kills the group when that end closes. Unlike Linux's PR_SET_PDEATHSIG, this is
 * portable, and also ends the children of a wrapper script. */
#include "base/converter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { TIMEOUT_SECONDS = 30 }; /* An SVG's filters and nested patterns can take for ever. */

/* A running program, whose standard input and output are the other end of `socket`. */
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

static int spawn_on_socket(pid_t *pid, const char *const *arguments, pid_t group, int socket)
{
    posix_spawn_file_actions_t files;
    int code = posix_spawn_file_actions_init(&files);
    if (code)
        return code;
    code = posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    if (!code)
        code = posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
    if (!code)
        code = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!code)
        code = spawn_in_group(pid, arguments, group, &files);
    posix_spawn_file_actions_destroy(&files);
    return code;
}

static int child_start(struct child *child, const char *const *arguments, pid_t group)
{
    int sockets[2];
    if (open_socket_pair(sockets) != 0)
        return errno;
    int code = spawn_on_socket(&child->pid, arguments, group, sockets[1]);
    close(sockets[1]);
    if (code)
        close(sockets[0]);
    else
        child->socket = sockets[0];
    return code;
}

static void child_wait(const struct child *child)
{
    close(child->socket);
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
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

static bool exchange(const struct converter *converter, int socket, struct bytes input,
                     struct input *output, struct error *error)
{
    struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    send_all(socket, input);

    uint8_t first;
    ssize_t got;
    do
        got = recv(socket, &first, 1, MSG_PEEK);
    while (got < 0 && errno == EINTR);
    if (got < 0 && errno == EAGAIN)
        return fail(error, "the %s takes over %d seconds to draw; save it as a PNG",
                    converter->format, TIMEOUT_SECONDS);
    if (got <= 0)
        return fail(error, "the %s file is cut short, damaged or empty; `%s` will say more",
                    converter->format, converter->example);
    return input_read_from(output, socket, UINT32_MAX, error);
}

bool converter_run(const struct converter *converter, const char *const *arguments,
                   struct bytes input, struct input *output, struct error *error)
{
    static const char *const WATCHDOG[] = {"/bin/sh", "-c", "read line; kill -s KILL 0", NULL};
    struct child watchdog = {0}, program = {0};
    *output = (struct input){0};
    int code = child_start(&watchdog, WATCHDOG, 0);
    if (code)
        return fail(error, "cannot run %s: %s", WATCHDOG[0], strerror(code));

    code = child_start(&program, arguments, watchdog.pid);
    bool ok = !code && exchange(converter, program.socket, input, output, error);
    kill(-watchdog.pid, SIGKILL);
    child_wait(&watchdog);
    if (code == ENOENT)
        return fail(error,
                    "reading %s needs the program %s; install %s, or save the picture as a PNG",
                    converter->format, arguments[0], converter->package);
    if (code)
        return fail(error, "cannot run %s: %s", arguments[0], strerror(code));
    child_wait(&program);
    return ok;
}
