/* The two ends of a maze, the least doubtful route between them, and how far to trust both. */
#ifndef CLEW_RECOGNISE_LEARNED_ROUTE_GUESS_H
#define CLEW_RECOGNISE_LEARNED_ROUTE_GUESS_H

#include "grid/route.h"
#include "recognise/learned/maze_view.h"
#include "recognise/outline.h"

static const double SURE_END = 0.6; /* A heat. A door alone has no more. */

/* In the pixels of the view. */
struct route_guess {
    struct grid clear, outside; /* The clear floor, and what is no maze. */
    struct outline outline;     /* Of those two. */

    int pair_count;           /* 0 if there are no two ends. */
    struct point pairs[2][2]; /* A start and a goal, and the next best. */
    struct route route;       /* Of the best pair, either way. */
    int given;                /* How many of the two the options give. */
    /* The evidence, each from 0 to 1. */
    double worst;  /* The least likely floor on the route; 0 if there is no route. */
    double weaker; /* The heat of the less certain end; for a given one, how likely it is floor. */
    double rival;  /* The score of the next best pair, as a share of this one's. */
    double third;  /* The same for the heat of the best other end, and the weaker one's. */
    double haze;   /* See maze_view_haze(). */
    double reach;  /* The length of the route, as a share of the maze's side; 1 at most. */
    double walled; /* Of the maze, away from its outline: what is wall. */
    double open_rim; /* Of the outline: what is floor. */
    double share;    /* Of the clear floor: what is joined to the ends. */
};

/* Makes the route itself clear floor, unless it is far too doubtful. The guess must not be moved.
 * The caller destroys it, also after a failure. */
bool route_guess_make(struct route_guess *guess, struct maze_view *maze, const struct page *page,
                      struct error *error);
void route_guess_destroy(struct route_guess *guess);

/* The chance that the ends are the right ones, and that the route between them is right. */
double route_guess_trust(const struct route_guess *guess);

/* Whether the ends are sure, and walls that are just as sure part them. */
bool route_guess_is_sealed(const struct route_guess *guess);

#endif
