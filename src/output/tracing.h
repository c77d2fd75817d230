/* The shapes that are drawn over a map, in pixels of the output: routes, ends and labels. */
#ifndef CLEW_OUTPUT_TRACING_H
#define CLEW_OUTPUT_TRACING_H

#include "output/labels.h"
#include "output/route_polyline.h"

struct disc {
    struct vector at;
    double width; /* 0 for a single pixel. */
    double rim;   /* The outer part of its radius, which is white so that it shows on any colour. */
    bool is_under;  /* It lies on the floor and under the route, since it is wider than many
                       passages. */
    bool is_square; /* It fills its cell, with no soft edge, so that the picture reads back exactly.
                     */
};

struct discs {
    struct disc *items;
    size_t count, capacity;
};

/* Starts zeroed. */
struct tracing {
    struct polyline *polylines; /* One for each route, which may be empty; arcs and rings. */
    size_t polyline_count, polyline_capacity;
    struct discs starts, goals;
    struct labels labels;
};

/* Adds the shapes of the viewport's scene. */
bool tracing_add(struct tracing *tracing, const struct viewport *viewport, struct error *error);
void tracing_destroy(struct tracing *tracing);

#endif
