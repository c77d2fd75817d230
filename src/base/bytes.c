#include "base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    PIPE_SIZE = 1 << 16,
    MAX_AT_ONCE = 1 << 24,   /* So that an endless device is stopped near the limit. */
    WORTH_MAPPING = 1 << 18, /* Below this, a copy is cheaper than setting up the pages. */
};

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

static bool too_long(uint64_t max_bytes, struct error *error)
{
    return fail(error, "the input is over the limit of %" PRIu64 " bytes; --max-cells moves it",
                max_bytes);
}

static bool map_file(struct input *input, int descriptor, size_t size)
{
    if (size < WORTH_MAPPING || lseek(descriptor, 0, SEEK_CUR) != 0)
        return false;
    void *block = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (block == MAP_FAILED)
        return false;
    *input = (struct input){.bytes = {block, size}, .block = block, .mapped = true};
    return true;
}

static bool read_to_end(struct input *input, int descriptor, size_t expected, uint64_t max_bytes,
                        struct error *error)
{
    size_t size = 0, capacity = 0;
    while (reserve(&input->block, &capacity, (size > expected ? size : expected) + 1, 1, error)) {
        ssize_t got = read(descriptor, (char *)input->block + size,
                           capacity - size < MAX_AT_ONCE ? capacity - size : MAX_AT_ONCE);
        if (got == 0) {
            input->bytes = (struct bytes){input->block, size};
            return true;
        }
        if (got < 0 && errno != EINTR)
            return fail(error, "cannot be read: %s", strerror(errno));
        size += got > 0 ? (size_t)got : 0;
        if (size > max_bytes)
            return too_long(max_bytes, error);
    }
    return false;
}

bool input_read_from(struct input *input, int descriptor, uint64_t max_bytes, struct error *error)
{
    *input = (struct input){0};
    struct stat file;
    size_t expected = PIPE_SIZE;
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
        if ((uint64_t)file.st_size > max_bytes)
            return too_long(max_bytes, error);
        expected = (size_t)file.st_size;
        if (map_file(input, descriptor, (size_t)file.st_size))
            return true;
    }
    if (read_to_end(input, descriptor, expected, max_bytes, error))
        return true;
    input_destroy(input);
    return false;
}

bool input_read(struct input *input, const char *path, uint64_t max_bytes, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return input_read_from(input, STDIN_FILENO, max_bytes, error);
    *input = (struct input){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, "cannot be opened: %s", strerror(errno));
    bool ok = input_read_from(input, descriptor, max_bytes, error);
    close(descriptor);
    return ok;
}

struct bytes file_head(const char *path, uint8_t *buffer, size_t size)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return (struct bytes){buffer, 0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (struct bytes){buffer, 0};
    ssize_t got = read(descriptor, buffer, size);
    close(descriptor);
    return (struct bytes){buffer, got > 0 ? (size_t)got : 0};
}

void input_destroy(struct input *input)
{
    if (input->mapped)
        munmap(input->block, input->bytes.size);
    else
        free(input->block);
    *input = (struct input){0};
}

void skip_bytes(struct bytes *rest, size_t size)
{
    *rest = (struct bytes){rest->data + size, rest->size - size};
}

bool take_bytes(struct bytes *rest, void *taken, size_t size)
{
    if (size > rest->size)
        return false;
    memcpy(taken, rest->data, size);
    skip_bytes(rest, size);
    return true;
}

bool has_prefix(struct bytes text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.size >= length && memcmp(text.data, prefix, length) == 0;
}

bool skip_prefix(struct bytes *rest, const char *prefix)
{
    if (!has_prefix(*rest, prefix))
        return false;
    skip_bytes(rest, strlen(prefix));
    return true;
}

bool skip_past(struct bytes *rest, const char *text)
{
    while (rest->size > 0) {
        const uint8_t *first = memchr(rest->data, text[0], rest->size);
        skip_bytes(rest, first ? (size_t)(first - rest->data) : rest->size);
        if (skip_prefix(rest, text))
            return true;
        if (first)
            skip_bytes(rest, 1);
    }
    return false;
}

uint32_t number_at(struct bytes file, size_t offset, size_t size, bool big_endian)
{
    if (offset > file.size || size > file.size - offset)
        return 0;
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | file.data[offset + (big_endian ? i : size - 1 - i)];
    return number;
}

void skip_any(struct bytes *rest, const char *set)
{
    while (rest->size > 0 && is_in(set, *rest->data))
        skip_bytes(rest, 1);
}
