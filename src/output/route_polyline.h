/* A route as the line that is drawn. In a maze it runs down the middle of the passages, with
 * rounded bends. On a map it joins the points of the route. */
#ifndef CLEW_OUTPUT_ROUTE_POLYLINE_H
#define CLEW_OUTPUT_ROUTE_POLYLINE_H

#include "output/viewport.h"

struct polyline {
    struct vector *points; /* A point whose x is NaN is a gap between two strokes. */
    bool is_overhead;      /* It is drawn over the walls too. */
    size_t count, capacity;
    double width;      /* 0 for single pixels. */
    double halo_width; /* Of a faint band that is drawn over the walls too; or 0. */
};

bool polyline_add(struct polyline *polyline, struct vector point, struct error *error);
bool polyline_add_gap(struct polyline *polyline, struct error *error);

/* How many points there are from `first` up to the next gap, or else up to `end`. */
size_t polyline_stroke_length(const struct polyline *polyline, size_t first, size_t end);

/* Fills a zeroed polyline for each found route of the scene, up to where it joins another. The
 * caller frees the points, also after a failure. */
bool route_polylines(struct polyline *polylines, const struct viewport *viewport,
                     struct error *error);

#endif
