/* Finding points and distances in a graph of rooms. */
#ifndef CLEW_TESTS_PICTURES_ROOM_SEARCH_H
#define CLEW_TESTS_PICTURES_ROOM_SEARCH_H

#include "generate/room_graph.h"

/* Whether a point lies in a room that is grown by `margin`. */
bool room_holds(const struct room_graph *graph, int room, struct vector at, double margin);

/* The room that holds a point, or NO_ROOM. */
int room_at(const struct room_graph *graph, struct vector at);

enum { UNREACHED = -1 };

/* Fills in the number of steps from `source` to each room. */
bool room_distances(const struct room_graph *graph, int source, int *distances,
                    struct error *error);

#endif
