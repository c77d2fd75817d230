/* Input as bytes in memory. */
#ifndef CLEW_BASE_BYTES_H
#define CLEW_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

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

#endif
