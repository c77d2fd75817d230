/* Making passages in a graph of rooms. */
#ifndef CLEW_GENERATE_CARVE_H
#define CLEW_GENERATE_CARVE_H

#include "base/random.h"
#include "generate/room_graph.h"

enum { WEAVE_WAYS = 4, WEAVE_MAX_LINES = 2 * WEAVE_WAYS };

/* Makes a perfect maze by depth-first search, adding tunnels to the graph. */
bool weave_carve(struct room_graph *graph, struct random *random, struct error *error);

enum weave_exit { WEAVE_CLOSED, WEAVE_OPEN, WEAVE_UNDER };
enum weave_exit weave_exit(const struct room_graph *graph, int room, int way);

/* Of length 1. */
struct vector weave_heading(const struct room_graph *graph, int room, int way);

/* Lists the edges of a room's passages, which keep `inset` from its sides. Returns their count. */
int weave_outline(const struct room_graph *graph, int room, double inset,
                  struct segment lines[WEAVE_MAX_LINES]);

enum { ALWAYS_BRANCH = 100 };

/* Makes a perfect maze by the growing tree method. `branching` is the percentage of steps that
 * go on from a random room instead of the newest: 0 gives long passages, 100 short ones. */
bool carve_passages(struct room_graph *graph, int branching, struct random *random,
                    struct error *error);

/* Makes every perfect maze equally likely. */
bool carve_by_wilson(struct room_graph *graph, struct random *random, struct error *error);

/* Opens that percentage of the dead ends into loops. */
void carve_loops(struct room_graph *graph, int percent, struct random *random);

#endif
