/* The routes that were asked for, on the grid that a level is set to. */
#ifndef CLEW_APP_SOLVE_ANSWERS_H
#define CLEW_APP_SOLVE_ANSWERS_H

#include "app/solve/level.h"
#include "app/solve/query_file.h"

struct answers {
    struct answer *items;
    size_t count, solved;
    struct route *routes, *smoothed; /* What the answers point at; `route_count` of each. */
    size_t route_count;
    struct points starts, goals; /* Those that are on open nodes. */
    struct gap gap;              /* Of the first start that walls part from its goal; or empty. */
    struct grid explored;        /* For that view: by the first start's search. */
};

/* Answers each query, or if there are none each start. An answer with no route has no message
 * yet. The caller destroys the answers, also after a failure. */
bool answers_find(struct answers *answers, const struct level *level, const struct queries *queries,
                  struct error *error);

/* Walks as near as possible where there is no route, and straightens, if the settings say so. */
bool answers_refine(struct answers *answers, const struct level *level, struct error *error);

/* Counts each answer's cheapest routes, and unless `cells` is NULL creates the set of their cells.
 */
bool answers_count_ties(struct answers *answers, const struct level *level, struct grid *cells,
                        struct error *error);

void answers_destroy(struct answers *answers);

#endif
