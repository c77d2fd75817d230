/* Failure as a value: what can fail returns false and says why in the caller's error. */
#ifndef CLEW_BASE_ERROR_H
#define CLEW_BASE_ERROR_H

#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

enum { MESSAGE_SIZE = 640 }; /* Room for a cause, a few candidate points and the way out. */

/* One line: the cause, then what to do about it. The caller adds the map's name. */
struct error {
    char message[MESSAGE_SIZE];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "`context`: " in front of the message. */
void error_add_context(struct error *error, const char *context);

/* For `return fail(error, "...")`. A macro, so that analysers see the false. */
#define fail(error, ...) (error_set(error, __VA_ARGS__), false)

#endif
