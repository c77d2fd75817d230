/* What the views say about the steps of a route that are jumps. */
#ifndef CLEW_OUTPUT_JUMPS_H
#define CLEW_OUTPUT_JUMPS_H

#include "grid/route.h"

/* By enum jump. */
extern const char *const JUMP_NAMES[];

/* Which way the step to node `index` goes: -1, 0 or 1 along each axis. A teleport goes no way. */
struct point step_heading(const struct route *route, size_t index);

#endif
