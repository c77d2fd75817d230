/* A route as the line that is drawn. In a maze it runs down the middle of the passages, with
 * rounded bends. On a map it joins the points of the route. */
#ifndef CLEW_OUTPUT_ROUTE_POLYLINE_H
#define CLEW_OUTPUT_ROUTE_POLYLINE_H

#include "output/viewport.h"

struct polyline {
    struct vector *points;
    size_t count, capacity;
    double width; /* 0 for single pixels. */
};

/* Fills a zeroed polyline for each found route of the scene, up to where it joins another. The
 * caller frees the points, also after a failure. */
bool route_polylines(struct polyline *polylines, const struct viewport *viewport,
                     struct error *error);

#endif
