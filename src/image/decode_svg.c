/* SVG, drawn to a PNG by rsvg-convert; linking its library would slow every start.
 *
 * The drawing goes to its standard input. Having no address, it can then name no other file.
 * One socket serves as both pipes: sending on it raises no SIGPIPE, it has time limits, and
 * shutting it down ends the input even if another thread's child holds a copy. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/decoders.h"

#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#endif

extern char **environ;

enum {
    LONGEST_SIDE = 8192,     /* rsvg-convert then needs at most 256 MB for its pixels. */
    PATIENCE_SECONDS = 30,   /* Filters and nested patterns can take for ever. */
    LONGEST_PROLOG = 1 << 16 /* Comments and declarations before the first element. */
};

static bool starts_with(struct bytes text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

bool is_svg(struct bytes file)
{
    uint8_t skipped[3];
    if (starts_with(file, "\xef\xbb\xbf"))
        take_bytes(&file, skipped, sizeof skipped);
    while (file.size > 0 && file.data[0] <= ' ')
        take_bytes(&file, skipped, 1);
    if (!starts_with(file, "<?xml") && !starts_with(file, "<!--") &&
        !starts_with(file, "<!DOCTYPE svg") && !starts_with(file, "<svg"))
        return false;
    for (int i = 0; i < LONGEST_PROLOG && file.size > 0; i++) {
        if (starts_with(file, "<svg"))
            return true;
        take_bytes(&file, skipped, 1);
    }
    return false;
}

/* Returns 0 or an errno. */
static int start_converter(int socket, pid_t *child)
{
    /* Beside a zoom other than exactly 1, the width and height are only upper bounds. */
    char name[] = "rsvg-convert", zoom[] = "--zoom=0.99999999", width[32], height[32];
    snprintf(width, sizeof width, "--width=%d", LONGEST_SIDE + 1);
    snprintf(height, sizeof height, "--height=%d", LONGEST_SIDE + 1);
    char *arguments[] = {name, zoom, width, height, NULL};

    posix_spawn_file_actions_t files;
    int fault = posix_spawn_file_actions_init(&files);
    if (fault)
        return fault;
    fault = posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    if (!fault)
        fault = posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
    if (!fault)
        fault = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!fault)
        fault = posix_spawnp(child, name, &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return fault;
}

static bool exchange(int socket, struct bytes file, struct input *png, struct intake *intake)
{
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    for (size_t done = 0; done < file.size;) {
        ssize_t sent = send(socket, file.data + done, file.size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        done += sent > 0 ? (size_t)sent : 0;
    }
    shutdown(socket, SHUT_WR);

    uint8_t first;
    ssize_t got;
    do
        got = recv(socket, &first, 1, MSG_PEEK);
    while (got < 0 && errno == EINTR);
    if (got < 0 && errno == EAGAIN)
        return fail(intake->error, "the SVG takes over %d seconds to draw; save it as a PNG",
                    PATIENCE_SECONDS);
    if (got <= 0)
        return fail(intake->error, "the SVG file is cut short, damaged or empty; "
                                   "`rsvg-convert FILE -o maze.png` will say more");
    return input_read_from(png, socket, UINT32_MAX, intake->error);
}

static bool convert(struct bytes file, struct input *png, struct intake *intake)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail(intake->error, "cannot run rsvg-convert: %s", strerror(errno));
    pid_t child = 0;
    int fault = start_converter(sockets[1], &child);
    close(sockets[1]);
    bool ok = !fault && exchange(sockets[0], file, png, intake);
    close(sockets[0]);
    if (fault == ENOENT)
        return fail(intake->error, "reading SVG needs the program rsvg-convert; "
                                   "install librsvg2-bin, or save the picture as a PNG");
    if (fault)
        return fail(intake->error, "cannot run rsvg-convert: %s", strerror(fault));
    if (!ok)
        kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return ok;
}

static bool check_sides(struct bytes png, struct error *error)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    if (number_at(png, WIDTH_AT, 4, true) <= LONGEST_SIDE &&
        number_at(png, HEIGHT_AT, 4, true) <= LONGEST_SIDE)
        return true;
    return fail(error,
                "the SVG is over the limit of %d pixels a side; "
                "convert it with `rsvg-convert --width 4000 FILE -o maze.png`",
                LONGEST_SIDE);
}

bool decode_svg(struct bytes file, struct intake *intake)
{
    struct input png = {0};
    bool ok = convert(file, &png, intake) && check_sides(png.bytes, intake->error) &&
              decode_png(png.bytes, intake);
    input_destroy(&png);
    return ok;
}
