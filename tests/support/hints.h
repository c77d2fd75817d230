/* The hints of a command line with no options. */
#ifndef CLEW_TESTS_HINTS_H
#define CLEW_TESTS_HINTS_H

#include "grid/input/hints.h"

static inline struct hints plain_hints(uint64_t max_cells)
{
    return (struct hints){.needs_start = true,
                          .needs_goal = true,
                          .threshold = NO_THRESHOLD,
                          .max_cells = max_cells,
                          .threads = 1};
}

#endif
