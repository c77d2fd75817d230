/* Measuring a maze. */
#ifndef CLEW_SEARCH_MEASURE_STATS_H
#define CLEW_SEARCH_MEASURE_STATS_H

#include "grid/maze.h"
#include "grid/route.h"

/* For a route that was found by plain moves and tunnels. `corridor` is roughly how many cells wide
 * a passage of a picture is, and 0 for any other map. The time is linear in the grid. */
bool search_stats(const struct maze *maze, const struct route *route, int corridor,
                  struct maze_stats *stats, struct error *error);

#endif
