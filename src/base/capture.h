/* A stream that writes to memory. */
#ifndef CLEW_BASE_CAPTURE_H
#define CLEW_BASE_CAPTURE_H

#include <stdio.h>

#include "base/error.h"

/* Must stay where it is while open. */
struct capture {
    FILE *stream;
    char *text; /* Valid once closed. Ends with a NUL that `size` does not count. */
    size_t size;
};

bool capture_open(struct capture *capture, struct error *error);
bool capture_close(struct capture *capture, struct error *error);
void capture_destroy(struct capture *capture);

/* A formatted string for the caller to free, or NULL. */
char *new_string(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
