/* A*'s estimate under a topology. It is consistent: no edge lowers it by more than its distance. */
#ifndef CLEW_SEARCH_STATE_ESTIMATE_H
#define CLEW_SEARCH_STATE_ESTIMATE_H

#include "search/space.h"

struct estimate_stage;

struct state_estimate {
    const struct space *space;
    struct estimate_stage *stages; /* By the number of waypoints passed. */
    struct rectangle teleports;    /* Their bounding box; empty if there is none. */
    struct point period;   /* The cells after which each axis repeats; 0 if it does not wrap. */
    uint64_t along, aside; /* The least distance of a cell on the longer axis, and on the other. */
};

/* The caller destroys it, also after a failure. */
bool state_estimate_create(struct state_estimate *estimate, const struct space *space,
                           struct nodes goals, struct error *error);
void state_estimate_destroy(struct state_estimate *estimate);

uint64_t state_estimate_of(const struct state_estimate *estimate, uint64_t state);

#endif
