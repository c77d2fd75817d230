/* Input as bytes in memory. */
#ifndef CLEW_BASE_BYTES_H
#define CLEW_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

/* Bytes that someone else owns. Nothing past the end may be read: there is no closing NUL. */
struct bytes {
    const uint8_t *data;
    size_t size;
};

/* The whole content of a file. */
struct input {
    struct bytes bytes;
    void *block;
    bool mapped;
};

/* Reads the file at `path`, or standard input for "-". Refuses more than `max_bytes`. */
bool input_read(struct input *input, const char *path, uint64_t max_bytes, struct error *error);

/* The same from an open descriptor, which stays open. */
bool input_read_from(struct input *input, int descriptor, uint64_t max_bytes, struct error *error);

void input_destroy(struct input *input);

/* The first `size` bytes of a regular file, or as many as it has, in `buffer`. Empty if it is of
 * another kind or cannot be read. */
struct bytes file_head(const char *path, uint8_t *buffer, size_t size);

/* Drops `size` bytes, which it must have, from the front of `rest`. */
void skip_bytes(struct bytes *rest, size_t size);

/* Moves `size` bytes off the front of `rest`, if it has that many. */
bool take_bytes(struct bytes *rest, void *taken, size_t size);

/* The number in `size` bytes, at most four, at `offset`; or 0 if they lie past the end. */
uint32_t number_at(struct bytes file, size_t offset, size_t size, bool big_endian);

bool has_prefix(struct bytes text, const char *prefix);

/* Drops `prefix` from the front of `rest`, if it is there. */
bool skip_prefix(struct bytes *rest, const char *prefix);

/* Drops the bytes at the front that are in `set`. */
void skip_any(struct bytes *rest, const char *set);

/* Drops everything up to and including the first `text`. If there is none, drops all. */
bool skip_past(struct bytes *rest, const char *text);

/* A NUL is in no set. */
static inline bool is_in(const char *set, uint8_t byte)
{
    return byte && strchr(set, byte);
}

#endif
