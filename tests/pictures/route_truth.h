/* Checks a route against the maze that was drawn. It uses nothing of what was recognised. */
#ifndef CLEW_TESTS_PICTURES_ROUTE_TRUTH_H
#define CLEW_TESTS_PICTURES_ROUTE_TRUTH_H

#include "pictures/sample.h"

enum outcome {
    OUTCOME_RIGHT, /* Also for the refusal of a picture with no maze. */
    OUTCOME_REFUSED,
    OUTCOME_SWAPPED, /* The right route, from the goal to the start. */
                     /* The rest are wrong. */
    OUTCOME_DETOUR,
    OUTCOME_MAZE_COUNT,
    OUTCOME_FALSE_NO_ROUTE,
    OUTCOME_WRONG_END,
    OUTCOME_OUTSIDE,
    OUTCOME_CROSSES_WALL,
    OUTCOME_INVENTED_ROUTE,
    OUTCOME_NOT_A_MAZE
};

/* Judges a route that is given as pixels, with straight lines between them. */
enum outcome judge_route(const struct sample *sample, const struct puzzle *puzzle,
                         const struct point *pixels, size_t count);

#endif
