/* The lengths of routes in the input's units. A tail that several share is measured once. */
#ifndef CLEW_OUTPUT_PATH_LENGTHS_H
#define CLEW_OUTPUT_PATH_LENGTHS_H

#include "output/report.h"

struct route_length {
    double *remaining;        /* By node: the length from there on, between the nodes' positions. */
    struct point before_last; /* The last node but one, if the route has a step. */
};

struct path_lengths {
    const struct scene *scene;
    struct route_length *routes; /* One for each of the scene's. */
};

/* The routes must have their nodes. The caller destroys the lengths, also after a failure. */
bool path_lengths_create(struct path_lengths *lengths, const struct scene *scene,
                         struct error *error);
void path_lengths_destroy(struct path_lengths *lengths);

/* The length of what path_of() gives for the answer. */
double path_length(const struct path_lengths *lengths, const struct answer *answer);

#endif
