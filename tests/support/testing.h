/* cmocka, with the headers that it needs first. */
#ifndef CLEW_TESTS_TESTING_H
#define CLEW_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The project has a fail() of its own; tests use fail_msg(). */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), stop_test(__FILE__, __LINE__))

#include <math.h>
#include <stdlib.h>

#include "base/error.h"

/* cmocka's assertions do not return when they fail, but only this one tells the analyser so. */
static inline _Noreturn void stop_test(const char *file, int line)
{
    _fail(file, line);
    abort();
}

/* Runs a call that takes `&error`, and shows its message if it fails. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        struct error error = {""};                                                                 \
        if (!(call))                                                                               \
            fail_msg("%s: %s", #call, error.message);                                              \
    } while (0)

#define assert_near(got, want, tolerance)                                                          \
    do {                                                                                           \
        double got_ = (got), want_ = (want);                                                       \
        if (got_ != want_ && !(fabs(got_ - want_) <= (tolerance)))                                 \
            fail_msg("%s is %.9g, not %.9g", #got, got_, want_);                                   \
    } while (0)

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
