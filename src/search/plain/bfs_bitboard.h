/* The engine for a route with 4 moves that all cost 1, in four bits of memory per node. */
#ifndef CLEW_SEARCH_PLAIN_BFS_BITBOARD_H
#define CLEW_SEARCH_PLAIN_BFS_BITBOARD_H

#include "search/rules.h"

/* Whether a grid is at step 1 and has a wall wherever x and y are both even. */
bool room_route_suits(const struct grid *grid);

/* As bfs_bitboard_route(), on such a grid. */
bool room_route(const struct grid *grid, const struct rules *rules, struct point start,
                struct point goal, struct route *route, struct error *error);

/* As search_route(). */
bool bfs_bitboard_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                        struct nodes goals, struct route *route, struct error *error);

#endif
