/* Weave mazes on a graph of square rooms: a passage may go under another that runs straight across
 * it. A way is the index of one of a room's four sides. */
#ifndef CLEW_GENERATE_CARVE_WEAVE_H
#define CLEW_GENERATE_CARVE_WEAVE_H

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

#endif
