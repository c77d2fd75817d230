/* The shapes that are drawn over a map, in pixels of the output: routes, ends and labels. */
#ifndef CLEW_OUTPUT_DRAWING_TRACING_H
#define CLEW_OUTPUT_DRAWING_TRACING_H

#include "output/drawing/labels.h"
#include "output/drawing/viewport.h"

struct polyline {
    struct vector *points; /* A point whose x is NaN is a gap between two strokes. */
    bool is_overhead;      /* It is drawn over the walls too. */
    size_t count, capacity;
    double width;      /* 0 for single pixels. */
    double halo_width; /* Of a faint band that is drawn over the walls too; or 0. */
};

/* How many points there are from `first` up to the next gap, or else up to `end`. */
size_t polyline_stroke_length(const struct polyline *polyline, size_t first, size_t end);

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
