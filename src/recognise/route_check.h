/* Checking a candidate's route against the pixels, whoever chose its ends. */
#ifndef CLEW_RECOGNISE_ROUTE_CHECK_H
#define CLEW_RECOGNISE_ROUTE_CHECK_H

#include "recognise/candidate.h"

/* About the route from the first start to the nearest goal. */
struct route_facts {
    bool is_connected;
    double share; /* Of the inner floor: in the regions of the two ends. */
    /* With no route: the smaller of those regions, in squares as wide as a passage. */
    double smaller_rooms;
    /* With a route: */
    int narrowing;    /* As in struct candidate. */
    bool needs_crack; /* It passes a gap that is much narrower than a passage. */
    double length;    /* As a share of the maze's side. */
    double crossing;  /* How far its colour dips towards the walls' at worst, from 0 to 1. */
    double
        outermost; /* The share of it that has at most one wall between itself and the outside. */
    bool is_in_sight; /* No wall stands between the ends. */
};

bool route_check(struct route_facts *facts, const struct candidate *candidate,
                 const struct picture_info *info, struct error *error);

#endif
