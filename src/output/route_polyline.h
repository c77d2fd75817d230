/* A route as the line that is drawn: down the middle of its passages, with rounded bends. */
#ifndef CLEW_OUTPUT_ROUTE_POLYLINE_H
#define CLEW_OUTPUT_ROUTE_POLYLINE_H

#include "output/viewport.h"

struct course {
    struct vector *points;
    size_t count, capacity;
};

/* Of a found route, up to where it joins another. The caller frees the points, also after a
 * failure. */
bool course_of(struct course *course, const struct viewport *viewport, const struct route *route,
               struct error *error);

#endif
