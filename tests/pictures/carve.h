/* Making passages in a graph of rooms, and measuring them. */
#ifndef CLEW_TESTS_PICTURES_CARVE_H
#define CLEW_TESTS_PICTURES_CARVE_H

#include "base/random.h"
#include "pictures/room_graph.h"

/* Makes a perfect maze by the growing tree method. `branching` is the percentage of steps that
 * go on from a random room instead of the newest: 0 gives long passages, 100 short ones. */
bool carve_passages(struct room_graph *graph, int branching, struct random *random,
                    struct error *error);

/* Opens that percentage of the dead ends into loops. */
void carve_loops(struct room_graph *graph, int percent, struct random *random);

enum { UNREACHED = -1 };

/* Fills in the number of steps from `source` to each room. */
bool room_distances(const struct room_graph *graph, int source, int *distances,
                    struct error *error);

#endif
