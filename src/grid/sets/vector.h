/* Points of the plane. y grows downwards. */
#ifndef CLEW_GRID_SETS_VECTOR_H
#define CLEW_GRID_SETS_VECTOR_H

#include <math.h>
#include <stddef.h>

#define FULL_TURN 6.283185307179586

struct vector {
    double x, y;
};

struct segment {
    struct vector from, to;
};

static inline struct vector vector_of(double x, double y)
{
    return (struct vector){x, y};
}

/* `from` plus `times` the `step`. */
static inline struct vector vector_moved(struct vector from, struct vector step, double times)
{
    return vector_of(from.x + step.x * times, from.y + step.y * times);
}

static inline struct vector vector_between(struct vector from, struct vector to)
{
    return vector_moved(to, from, -1);
}

static inline struct vector vector_mix(struct vector from, struct vector to, double share)
{
    return vector_moved(from, vector_between(from, to), share);
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_distance(struct vector a, struct vector b)
{
    struct vector step = vector_between(a, b);
    return sqrt(vector_dot(step, step));
}

/* Of length 1. The points must differ. */
static inline struct vector vector_towards(struct vector from, struct vector to)
{
    return vector_moved(vector_of(0, 0), vector_between(from, to), 1 / vector_distance(from, to));
}

/* A quarter turn clockwise. */
static inline struct vector vector_across(struct vector along)
{
    return vector_of(-along.y, along.x);
}

static inline struct vector vector_on_circle(struct vector centre, double radius, double angle)
{
    return vector_moved(centre, vector_of(cos(angle), sin(angle)), radius);
}

struct wall_lines {
    struct segment *items;
    size_t count, capacity;
    double width;
    struct segment doors[2]; /* One pixel of the way in, at the start and at the goal. */
};

#endif
